// Separate compilation: the heavy code is compiled once, in the file that defines FLATLAND_IMPLEMENTATION.
//
// Heavy code is reached only through function templates, the "entry points", each with a FLATLAND_COMPILED line.
//
//     header-only          the line does nothing, and a file compiles the entry points that it calls
//     the implementation   an explicit instantiation
//     every other file     an extern template: a call goes to the implementation's copy
//
// The compiler may still inline an entry point that is declared inline, so a short one stays in an optimised caller and
// is called by any other. No entry point asserts: the public function does, with its own file's FLATLAND_ASSERT.
#pragma once

#if !defined(FLATLAND_SEPARATE_COMPILATION)
#ifdef FLATLAND_IMPLEMENTATION
#error "flatland: FLATLAND_IMPLEMENTATION needs FLATLAND_SEPARATE_COMPILATION, defined in every file of the program"
#endif
#define FLATLAND_COMPILED(...) static_assert(true)
#elif defined(FLATLAND_IMPLEMENTATION)
#define FLATLAND_COMPILED(...) template __VA_ARGS__
#else
#define FLATLAND_COMPILED(...) extern template __VA_ARGS__
#endif

namespace flatland::detail {

#ifdef FLATLAND_SEPARATE_COMPILATION
inline constexpr bool isHeaderOnly = false;
#else
inline constexpr bool isHeaderOnly = true;
#endif

// This differs from file to file, and chooses only between ways to get the same answer. MSVC has no macro for it, so
// there the debug runtime stands for a debug build.
#if defined(__OPTIMIZE__) || (defined(_MSC_VER) && !defined(_DEBUG))
constexpr bool isOptimised = true;
#else
constexpr bool isOptimised = false;
#endif

}  // namespace flatland::detail
