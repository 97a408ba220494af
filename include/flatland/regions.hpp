// Regions: uniting, cutting, growing, shrinking and tracing. flatland.hpp leaves it out, so that only its users pay for
// it.
#pragma once

#include "flatland.hpp"

// As in flatland.hpp.
#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4324)
#endif

#include "regions/booleans.hpp"
#include "regions/offset.hpp"
#include "regions/outline_of.hpp"
#include "regions/region_functions.hpp"
#include "regions/traced.hpp"

#ifdef _MSC_VER
#pragma warning(pop)
#endif
