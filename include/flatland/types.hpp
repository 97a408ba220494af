// The shapes, the results and Vec2's arithmetic, with no query: for a game's own headers.
#pragma once

// MSVC's C4324 only says that a struct with an over-aligned member is padded, which is meant.
#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4324)
#endif

#include "base/config.hpp"
#include "base/id.hpp"
#include "base/result.hpp"
#include "character/character.hpp"
#include "character/slide.hpp"
#include "math/interval.hpp"
#include "math/sweep.hpp"
#include "math/transform.hpp"
#include "math/vec2.hpp"
#include "shapes/conversions.hpp"
#include "shapes/level_types.hpp"
#include "shapes/results.hpp"
#include "shapes/shape.hpp"

namespace flatland {
class World;
}

#ifdef _MSC_VER
#pragma warning(pop)
#endif
