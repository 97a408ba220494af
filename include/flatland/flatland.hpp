// flatland: 2D shapes and collision queries for games. This is the one header to include.
#pragma once

// MSVC's C4324 only says that a struct with an over-aligned member is padded, which is meant.
#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4324)
#endif

#include "types.hpp"

#include "base/link_check.hpp"

#include "shapes/bounds.hpp"
#include "shapes/corners.hpp"
#include "shapes/make_convex.hpp"
#include "shapes/measures.hpp"
#include "shapes/shape_corners.hpp"
#include "shapes/support.hpp"
#include "shapes/transformed.hpp"
#include "shapes/validate.hpp"

#include "outline/clean.hpp"
#include "outline/decompose.hpp"
#include "outline/enclose.hpp"
#include "outline/hull.hpp"
#include "outline/inflate.hpp"
#include "outline/simplify.hpp"
#include "outline/triangulate.hpp"
#include "outline/validate.hpp"

#include "level/compound.hpp"
#include "level/make_compound.hpp"
#include "level/measures.hpp"
#include "level/tile_grid.hpp"

#include "query/cast.hpp"
#include "query/cast_many.hpp"
#include "query/collide.hpp"
#include "query/collide_all.hpp"
#include "query/contains.hpp"
#include "query/distance.hpp"
#include "query/intersection.hpp"
#include "query/level_casts.hpp"
#include "query/level_pairs.hpp"
#include "query/level_parts.hpp"
#include "query/overlaps.hpp"
#include "query/raycast.hpp"
#include "query/time_of_impact.hpp"

#include "character/clipped.hpp"
#include "character/move_and_slide.hpp"
#include "character/move_character.hpp"
#include "world/world.hpp"

#ifdef _MSC_VER
#pragma warning(pop)
#endif

// The one file that compiles the heavy code does so for every header.
#ifdef FLATLAND_IMPLEMENTATION
#include "regions.hpp"
#endif
