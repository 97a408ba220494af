// A flag that lets the first of many reading threads bring something up to date, while the others wait.
#pragma once

#include "shared_int.hpp"

namespace flatland::detail {

class Staleness {
public:
    bool isStale() const { return state_.load() != current; }

    /// For a writer, who has the object to itself.
    void setStale(bool isStale) { state_.storeAlone(isStale ? stale : current); }

    /// For readers. When it returns, one of them has called `catchUp`.
    template <class CatchUp>
    void endBy(CatchUp catchUp) {
        if (state_.replace(stale, catchingUp)) {
            catchUp();
            state_.publish(current);
        } else {
            state_.waitWhile(catchingUp);
        }
    }

private:
    static constexpr int current = 0, stale = 1, catchingUp = 2;

    SharedInt state_;
};

}  // namespace flatland::detail
