// The version, the assertion, and the few hints that the compiler needs.
#pragma once

#define FLATLAND_VERSION_MAJOR 0
#define FLATLAND_VERSION_MINOR 2
#define FLATLAND_VERSION_PATCH 0

/// Checks a precondition; `message` is a string with the cause and the remedy. Define it before including flatland
/// to log or throw instead. If it returns, the call goes on as it would under NDEBUG.
#ifndef FLATLAND_ASSERT
#ifdef NDEBUG
#define FLATLAND_ASSERT(condition, message) static_cast<void>(sizeof(!(condition)))
#else
#include <cstdio>
#include <cstdlib>

namespace flatland::detail {
[[noreturn]] inline void assertionFailed(const char* message, const char* file, int line) {
    std::fprintf(stderr, "flatland: %s (%s:%d)\n", message, file, line);
    std::abort();
}
}  // namespace flatland::detail

#define FLATLAND_ASSERT(condition, message)                                                                            \
    ((condition) ? static_cast<void>(0) : ::flatland::detail::assertionFailed(message, __FILE__, __LINE__))
#endif
#endif

// Internal. Lane arithmetic is only fast once it is inlined, and a rare path only costs nothing when it is not.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define FLATLAND_INLINE __attribute__((always_inline)) inline
#elif defined(_MSC_VER)
#define FLATLAND_INLINE __forceinline
#else
#define FLATLAND_INLINE inline
#endif

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define FLATLAND_INLINE_LAMBDA __attribute__((always_inline))
#else
#define FLATLAND_INLINE_LAMBDA
#endif

#if defined(__GNUC__)
#define FLATLAND_NOINLINE __attribute__((noinline)) inline
#elif defined(_MSC_VER)
#define FLATLAND_NOINLINE __declspec(noinline) inline
#else
#define FLATLAND_NOINLINE inline
#endif

// For code that most frames never reach. It is optimised for size, which also makes it quicker to compile.
#if defined(__GNUC__)
#define FLATLAND_COLD __attribute__((cold, noinline)) inline
#else
#define FLATLAND_COLD FLATLAND_NOINLINE
#endif
