// Printing shapes and results, and drawing them as SVG. It needs streams, so flatland.hpp leaves it out.
#pragma once

// As in flatland.hpp.
#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4324)
#endif

#include "debug/print.hpp"
#include "debug/svg.hpp"

#ifdef _MSC_VER
#pragma warning(pop)
#endif
