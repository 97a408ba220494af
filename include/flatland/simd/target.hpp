// What the compiler is building for: the family of processor, and how its arithmetic rounds.
#pragma once

#include <cfloat>

// The x87 unit keeps extra digits in its registers and drops them at no set place, so queries disagree. Even a stored
// double has been rounded twice, which breaks the exact sums. Fast math has given up both promises already.
#if FLT_EVAL_METHOD == 2 || (defined(__i386__) && !defined(__SSE2_MATH__)) || (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#if !defined(FLATLAND_ALLOW_X87) && !defined(__FAST_MATH__) && !defined(_M_FP_FAST)
#error "flatland: x87 makes queries disagree. Use -msse2 -mfpmath=sse (MSVC: /arch:SSE2), or define FLATLAND_ALLOW_X87"
#endif
#endif

// ARM64EC is ARM code that also defines the macros of x86-64, so ARM is asked for first.
#if (defined(__aarch64__) && defined(__ARM_NEON)) || defined(_M_ARM64) || defined(_M_ARM64EC)
#define FLATLAND_TARGET_NEON
#elif defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define FLATLAND_TARGET_SSE2
#endif

// A compiler fuses differently wherever a kernel is inlined, and two queries on the same pair could then disagree. So
// where it may fuse, each product of lanes goes through a barrier.
#if defined(FLATLAND_TARGET_SSE2) && !defined(__FMA__) && !defined(__FMA4__) && !defined(__AVX512F__) &&               \
    !(defined(_MSC_VER) && defined(__AVX2__))
// This x86 has no such instruction.
#elif defined(__wasm__) || (defined(__arm__) && !defined(__ARM_FEATURE_FMA))
// Nor have these.
#elif defined(__GNUC__) || defined(__clang__)
#define FLATLAND_BARRIER_BY_ASM
#elif !defined(_MSC_VER) || _MSC_VER < 1930 || defined(_M_FP_CONTRACT) || defined(_M_FP_FAST)
// From Visual Studio 2022 on, MSVC fuses only under /fp:contract and /fp:fast.
#define FLATLAND_BARRIER_BY_SUM
#endif
