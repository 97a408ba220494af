// How a law is checked: each one that is broken adds a line to a report, which a test or a fuzzer then prints.
#pragma once

#include "../support/print.hpp"
#include "../support/reference.hpp"

#include <string>

namespace flatland::test {

class Verdict {
public:
    bool expect(bool holds, const char* law) {
        if (!holds) report_ += std::string(law) + "\n";
        return holds;
    }
    /// `value` must be at most `limit`.
    void atMost(double value, double limit, const char* law) {
        if (!(value <= limit)) report_ += std::string(law) + ": " + text(value) + " is over " + text(limit) + "\n";
    }
    void within(double error, double limit, const char* law) { atMost(std::abs(error), limit, law); }
    void unit(Vec2 v, const char* law) { within(Point(v).length() - 1, 1e-6, law); }

    bool passed() const { return report_.empty(); }
    /// The broken laws, and then the case that `describe` gives; or nothing.
    template <class Describe>
    std::string report(Describe describe) const {
        return passed() ? "" : report_ + "  for " + describe();
    }

private:
    std::string report_;
};

}  // namespace flatland::test
