// The normals that a solid has at a point where its parts meet. This is the one cure for ghost collisions: a part's
// own corner offers a whole fan of normals, and most of them are buried by its neighbours.
//
//              viewpoint
//                  |                   1. Each face of each part that passes the point leaves it as a spoke.
//       left       |      right        2. Turn each way from the viewpoint, which is in the open. The first spoke
//     <------------+------------>         met on each side is an exposed face. All other spokes are buried.
//     ############ | ############      3. The solid has those two faces' normals, and at a convex corner the normals
//     # tile ##### v ##### tile #         between them.
//               buried
//
// It does for any parts what ghost vertices do for a chain of edges, as in Box2D.
#pragma once

#include "../base/maybe.hpp"
#include "../base/span.hpp"
#include "../convex/exact/thin_wall.hpp"
#include "free_space.hpp"
#include "interior.hpp"

#include <array>

namespace flatland::detail {

/// What lies on each side of a spoke, seen from far enough along it to be clear of the corner.
inline SolidSides sidesOfSpoke(const Solid& solid, Vec2d point, Vec2d spoke, double closeness) {
    return {solid, {point, point + spoke}, point, longestCrack * closeness, 2 * closeness};
}

struct ExposedFace {
    Vec2d normal;  // into the open
    AABB member;   // the bounds of the member that it belongs to
};

template <class = void>
class ExposedCorner {
public:
    /// `toViewpoint` leads from the point into the open, and may run along the surface. Parts within `closeness` of the
    /// point meet there.
    FLATLAND_NOINLINE ExposedCorner(const Solid& solid, Vec2d point, Vec2d toViewpoint, double closeness)
        : view_(toViewpoint), closeness_(closeness) {
        Maybe<Spoke> inLine;
        Maybe<PartId> firstPart;
        buried_ = forEachBorderNear(solid, point, closeness, [&](const Part& part, const Border& border) {
            if (!firstPart) firstPart = part.id();
            isJoint_ = isJoint_ || *firstPart != part.id();
            const Vec2d unit = (border.to - border.from).normalized();
            // An arc falls away from its tangent. Its spokes are chords, which a flat face that it is flush with is
            // above.
            const Vec2d fall = border.radius > 0 ? unit.perp() * ieeeSqrt(4 * closeness / border.radius) : Vec2d{0, 0};
            for (const bool onward : {true, false}) {
                const Vec2d tangent = onward ? unit : -unit, end = onward ? border.to : border.from;
                const double length = dot(end - point, tangent);
                if (!(length > closeness)) continue;
                const Vec2d along = border.radius > 0 ? (tangent + fall).normalized() : tangent;
                const Spoke spoke{along, tangent, length, turnTo(along), part.memberBounds()};
                const double aside = std::abs(cross(view_.way, along)) * minOf(length, view_.length);
                if (dot(view_.way, along) <= 0 || aside > closeness) add(spoke);
                else if (!inLine || length > inLine->length) inLine = spoke;
            }
        });
        if (inLine) addInLine(solid, point, *inLine, closeness);
        if (count_ > 0) faces_ = {{{-first_.tangent.perp(), first_.member}, {last_.tangent.perp(), last_.member}}};
    }

    /// None if the point is buried, or if all the parts here are smaller than the closeness.
    Span<const ExposedFace> faces() const { return {faces_.data(), buried_ || count_ == 0 ? 0U : 2U}; }

    bool isConcave() const { return !faces().empty() && dot(first_.along, faces_[1].normal) > widen(errorBoundFor(1)); }

    /// Whether no face rises above the plane with this normal, which at a concave corner is so of no normal. A part
    /// that meets no other keeps all of its own.
    bool admits(Vec2d normal) const { return admits(normal, 0); }
    /// The same, but a face may rise by the closeness over its length.
    bool nearlyAdmits(Vec2d normal) const { return admits(normal, closeness_); }

private:
    struct Spoke {
        Vec2d along{0, 0}, tangent{0, 0};
        double length = 0, turn = 0;
        AABB member{};
    };

    static constexpr double fullTurn = 4;

    FLATLAND_NOINLINE bool admits(Vec2d normal, double rise) const {
        if (buried_) return false;
        if (!isJoint_ || count_ == 0) return true;
        const auto staysUnder = [&](const Spoke& face) {
            return dot(face.along, normal) <= maxOf(rise / face.length, widen(errorBoundFor(1)));
        };
        return staysUnder(first_) && staysUnder(last_) && (turnTo(normal) < first_.turn || turnTo(normal) > last_.turn);
    }

    /// Grows with the angle from the viewpoint to a unit vector, from 0 to fullTurn, with no trigonometry.
    double turnTo(Vec2d unit) const {
        const double ahead = dot(view_.way, unit), left = cross(view_.way, unit);
        const double share = ahead / (std::abs(ahead) + std::abs(left));
        return left >= 0 ? 1 - share : 3 + share;
    }

    void add(const Spoke& spoke) {
        // Of two faces that coincide, the longer, so that the order of the parts does not matter.
        if (count_ == 0 || spoke.turn < first_.turn || (spoke.turn == first_.turn && spoke.length > first_.length))
            first_ = spoke;
        if (count_ == 0 || spoke.turn > last_.turn || (spoke.turn == last_.turn && spoke.length > last_.length))
            last_ = spoke;
        ++count_;
    }

    /// The viewpoint is on this spoke, as a flat mover is on the floor. The spoke bounds the open on the side where it
    /// is solid. A wall with no thickness is taken to bound the narrower opening.
    void addInLine(const Solid& solid, Vec2d point, Spoke spoke, double closeness) {
        const SolidSides sides = sidesOfSpoke(solid, point, spoke.along * spoke.length, closeness);
        const bool alone = count_ == 0;
        const bool solidOnLeft = sides.left != sides.right ? sides.left : first_.turn > fullTurn - last_.turn;
        spoke.turn = solidOnLeft ? 0 : fullTurn;
        add(spoke);
        if (alone) (solidOnLeft ? last_ : first_).turn = fullTurn - spoke.turn;
    }

    Heading view_;
    double closeness_;
    Spoke first_, last_;  // turning left from the viewpoint
    std::size_t count_ = 0;
    bool buried_ = false, isJoint_ = false;
    std::array<ExposedFace, 2> faces_{};
};

/// The sharp corner of a part that is nearest to `point`, of those within `closeness` of the line to it from `earlier`.
/// The point itself if there is none.
inline Vec2d cornerNear(const ConvexProxy& part, Vec2d earlier, Vec2d point, double closeness) {
    Maybe<Vec2d> nearest;
    for (std::size_t i = 0; i < part.size() && part.radius() == 0; ++i) {
        const Vec2d corner = part.corner(i);
        const bool isNearer = !nearest || (corner - point).lengthSq() < (*nearest - point).lengthSq();
        if (isNearer && isWithinReach(corner, earlier, point, closeness)) nearest = corner;
    }
    return nearest.value_or(point);
}

/// Whether the solid has this normal at a point of its surface, within the tolerance.
template <class = void>
bool isNormalAt(const Solid& solid, Vec2d point, Vec2d normal, double tolerance) {
    return ExposedCorner(solid, point, normal * widen(worldEdge), tolerance).nearlyAdmits(normal);
}

/// For a ray or a point that comes from `start` along `way`. The viewpoint is straight back, with two exceptions. If
/// the solid is there, it starts here or has come along the surface, and the viewpoint is on the exposed face that
/// leads most nearly back. If that is through a thin wall, as it is just after a ricochet, the viewpoint is toward the
/// start.
template <class = void>
FLATLAND_COLD Vec2d viewpointOfPoint(const Solid& solid, Vec2d point, Vec2d start, Vec2d way, double closeness) {
    const Vec2d back = point - way * (clearOfCorner * closeness);
    Maybe<Vec2d> best;
    if (!wayToOpen(solid, back, {0, 0}, closeness)) {
        forEachBorderNear(solid, point, closeness, [&](const Part& /*part*/, const Border& border) {
            for (const Vec2d end : {border.from, border.to}) {
                const Vec2d along = (end - (end == border.to ? border.from : border.to)).normalized();
                const double length = dot(end - point, along);
                if (!(length > closeness) || (best && !(dot(along - *best, way) < 0))) continue;
                const SolidSides sides = sidesOfSpoke(solid, point, along * length, closeness);
                if (sides.left != sides.right) best = along;
            }
        });
    }
    const auto isWall = [&](const Part& part) { return startsOffThinWall(narrow(start), convexOf(part.shape)); };
    if (!best && start != point && runsIntoPart(solid, start, back - start, isWall))
        best = (start - point).normalized();
    return best.value_or(-way) * widen(worldEdge);
}

}  // namespace flatland::detail
