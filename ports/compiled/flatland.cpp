// The one file in which flatland's heavy code is compiled. Every file needs FLATLAND_SEPARATE_COMPILATION defined.
#define FLATLAND_IMPLEMENTATION
#include <flatland/flatland.hpp>
