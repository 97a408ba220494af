// A FLATLAND_ASSERT that a test can catch. The build puts this header before every file of the test program, so that
// all of them compile the library's inline functions alike.
#pragma once

#ifdef FLATLAND_ASSERT
#error "support/assertion.hpp must come before flatland's headers: compile with -include tests/support/assertion.hpp"
#endif

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace flatland::test {

/// Where the first message goes while a test is listening.
inline std::string_view*& assertionListener() {
    static std::string_view* listener = nullptr;
    return listener;
}

inline void assertionFailed(std::string_view message, const char* file, int line) {
    if (std::string_view* heard = assertionListener()) {
        if (heard->empty()) *heard = message;
        return;
    }
    std::fprintf(stderr, "%s:%d: unexpected assertion: %.*s\n", file, line, static_cast<int>(message.size()),
                 message.data());
    std::abort();
}

/// The message of the first assertion that `action` trips, or nothing. The library goes on as it would under NDEBUG.
template <class Action>
std::string_view assertionFrom(Action action) {
    std::string_view heard;
    std::string_view* const outer = assertionListener();
    assertionListener() = &heard;
    static_cast<void>(action());
    assertionListener() = outer;
    return heard;
}

/// Whether `action` trips an assertion whose message holds `word`.
template <class Action>
bool asserts(std::string_view word, Action action) {
    const std::string_view heard = assertionFrom(action);
    return !heard.empty() && heard.find(word) != std::string_view::npos;
}

}  // namespace flatland::test

#define FLATLAND_ASSERT(condition, message)                                                                            \
    ((condition) ? static_cast<void>(0) : ::flatland::test::assertionFailed(message, __FILE__, __LINE__))
