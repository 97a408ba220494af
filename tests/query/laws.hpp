// All that the library promises of one query, held against the slow reference. Each function returns the promises that
// were broken, with the case as C++; or nothing.
#pragma once

#include "../support/print.hpp"
#include "../support/reference.hpp"

#include <span>
#include <string>
#include <variant>

namespace flatland::test {

/// What the pair queries and casts take.
using Operand = std::variant<Vec2, Shape>;

enum class Rigour {
    ordinary,  // lengths within the tolerance: this much holds under -ffast-math too
    strict,    // also exactness, and agreement between queries however close the call
    grid       // also, as the shapes are on small whole numbers, what happens when they exactly touch
};

inline Figure operandFigure(const Operand& operand) {
    const Vec2* point = std::get_if<Vec2>(&operand);
    return point != nullptr ? figureOf(Point(*point)) : figureOf(std::get<Shape>(operand));
}
inline std::string textOf(const Operand& operand) {
    const Vec2* point = std::get_if<Vec2>(&operand);
    return point != nullptr ? "Vec2" + text(*point) : text(std::get<Shape>(operand));
}

/// overlaps, distance, closestPoints, closestPoint, signedDistance and contains.
std::string brokenPairLaws(const Operand& a, const Operand& b, Rigour rigour);
/// collide, with and without the margin. Concave shapes are passed over.
std::string brokenCollideLaws(const Operand& a, const Operand& b, float margin, Rigour rigour);

/// raycast, and overlaps with a ray.
std::string brokenRayLaws(const Ray& ray, const Shape& target, float maxDistance, Rigour rigour);
/// shapeCast, and a short cast from where it stopped. A concave mover is passed over.
std::string brokenCastLaws(const Operand& mover, Vec2 motion, const Shape& target, Rigour rigour);
/// shapeCastEarliest and shapeCastAll.
std::string brokenContactLaws(const Operand& mover, Vec2 motion, std::span<const Shape> targets);

/// timeOfImpact, and a short cast from where it stopped. A concave mover is passed over.
std::string brokenTurningLaws(const Shape& local, const Sweep& sweep, const Shape& target, const Sweep& targetSweep);

/// Calls every pair query or every cast for no answer, with assertions silenced: for data that is not valid.
void askEveryPairQuery(const Operand& a, const Operand& b, float margin);
void askEveryCast(const Operand& mover, Vec2 motion, std::span<const Shape> targets, float maxDistance);

}  // namespace flatland::test
