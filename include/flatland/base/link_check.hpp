// Makes the linker say what is wrong when a program's files disagree on separate compilation. It can only print a
// symbol, so the symbols' names are the messages.
#pragma once

#include "separate_compilation.hpp"

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming)
namespace flatland::detail {

// The implementation is missing.
#if defined(FLATLAND_SEPARATE_COMPILATION) && defined(__GNUC__)
extern const char link_flatland_compiled_or_define_FLATLAND_IMPLEMENTATION_in_exactly_one_file;
#ifdef FLATLAND_IMPLEMENTATION
const char link_flatland_compiled_or_define_FLATLAND_IMPLEMENTATION_in_exactly_one_file = 0;
#else
__attribute__((used)) static const char* const needsImplementation =
    &link_flatland_compiled_or_define_FLATLAND_IMPLEMENTATION_in_exactly_one_file;
#endif
#endif

// A header-only file is linked with the implementation, and its unoptimised copies of the heavy code could be used in
// place of those. An ELF linker refuses a symbol that is thread-local in one file and not in another.
#if defined(__ELF__) && defined(FLATLAND_IMPLEMENTATION)
__attribute__((visibility("hidden"))) thread_local char define_FLATLAND_SEPARATE_COMPILATION_in_every_file_or_none;
#elif defined(__ELF__) && !defined(FLATLAND_SEPARATE_COMPILATION)
__attribute__((weak, visibility("hidden"))) char define_FLATLAND_SEPARATE_COMPILATION_in_every_file_or_none;
#elif defined(_MSC_VER) && defined(FLATLAND_SEPARATE_COMPILATION)
#pragma detect_mismatch("FLATLAND_SEPARATE_COMPILATION", "defined")
#elif defined(_MSC_VER)
#pragma detect_mismatch("FLATLAND_SEPARATE_COMPILATION", "not defined")
#endif

}  // namespace flatland::detail
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
