// The way out for a mover that is buried in a solid of many pieces, where each piece's own way out leads into the next.
#pragma once

#include "push_out.hpp"

namespace flatland::detail {

/// `Place` gives the mover as it is after it has moved by a vector.
template <class Place>
class DigOut {
public:
    using Outcome = typename PushOut<Place>::Outcome;

    DigOut(const Obstacles<>& obstacles, const Place& place)
        : obstacles_(obstacles), place_(place), box_(ShapeProxy(place({0, 0})).bounds()),
          middle_(lerp(box_.min, box_.max, 0.5F)) {}

    /// The shortest of a few straight ways to the surface. Nothing if the mover is crushed and not buried.
    std::optional<Outcome> find() const {
        const auto& mover = place_({0, 0});
        const ShapeProxy proxy(mover);
        const ConvexProxy core = convexOf(proxy);
        const std::optional<Overlap> first = obstacles_.deepestOverlap(proxy, Fit::tight);
        if (!first || !isSolidAt(middle_, 4 * toleranceOf(box_))) return std::nullopt;
        const Vec2 normal = first->contact.normal;
        const std::array<Vec2, 8> directions{
            {normal, -normal, normal.perp(), -normal.perp(), {0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
        for (const Vec2 direction : directions) {
            const double reach = core.reach(widen(middle_), widen(direction)) + core.radius();
            if (crossesGap(direction * (narrow(reach) + toleranceOf(box_)))) return std::nullopt;
        }

        const float limit = isJammedIn(first->contact.id) ? longestPush * first->depth : infinity;
        std::optional<Outcome> best;
        const auto attempt = [&](Vec2 direction) {
            const std::optional<Outcome> other = dig(direction, best ? best->moved->length() : limit);
            if (other) best = other;
        };
        for (const Vec2 direction : directions) attempt(direction);
        if (best && !best->contacts.empty()) attempt(best->contacts.all().front().normal);
        return best;
    }

private:
    /// Each is about as long as the mover is deep in a piece.
    static constexpr int maxStrides = 256;

    /// The first free place along `direction`, if that is nearer than `limit`.
    std::optional<Outcome> dig(Vec2 direction, float limit) const {
        if (goesThroughGround(direction)) return std::nullopt;
        float distance = 0, stride = 0;
        for (int strides = 0;; ++strides) {
            const std::optional<Overlap> overlap =
                obstacles_.deepestOverlap(ShapeProxy(place_(direction * distance)), Fit::tight);
            if (!overlap) break;
            if (strides == maxStrides || !(distance < limit)) return std::nullopt;
            stride = maxOf(overlap->depth, halfPerimeterOf(box_) / 16);
            distance += stride;
        }
        const Impact surface = obstacles_.cast(place_(direction * distance), direction * (-2 * stride));
        if (!surface.contacts.empty()) distance -= 2 * stride * surface.t;
        if (!(distance < limit) || crossesGap(direction * distance)) return std::nullopt;
        const Vec2 way = direction * distance + Vec2{0, 0};
        const std::optional<Vec2> moved = PushOut<Place>(obstacles_, place_, way).find().moved;
        if (!moved) return std::nullopt;
        return Outcome{moved, surface.contacts};
    }

    /// Whether a shape is in another, as a crusher is that has gone on into the wall. Tiles only touch.
    bool isJammedIn(Id id) const {
        bool jammed = true;
        const auto isOther = [id](const Overlap& overlap) { return overlap.contact.id != id; };
        obstacles_.withProxy(id, [&](const ShapeProxy& piece) {
            jammed = isConcave(piece) || obstacles_.deepestOverlap(piece, Fit::tight, {0, 0}, isOther).has_value();
        });
        return jammed;
    }

    /// A crusher that has closed leaves no gap, but the floor under the mover is still a floor.
    bool goesThroughGround(Vec2 direction) const {
        const Impact impact = obstacles_.cast(place_({0, 0}), direction * (4 * toleranceOf(box_)), true);
        return obstacles_.footing().groundAmong(impact.contacts).has_value();
    }

    /// Whether a line from the mover's middle comes to a shape from open space, as it does between floor and ceiling.
    bool crossesGap(Vec2 line) const {
        const Circle probe{middle_, 4 * toleranceOf(Path{box_, line}.whole())};
        bool found = false;
        obstacles_.forEachSolidAlong(boundsOf(probe), line, [&](const ShapeProxy& target) {
            const std::optional<CastHit> hit = castProxies(ShapeProxy(probe), line, target);
            found = found || (hit && !hit->startedInside && !isSolidAt(middle_ + line * hit->t, probe.radius / 2));
        });
        return found;
    }

    bool isSolidAt(Vec2 point, float radius) const {
        const Circle probe{point, radius};
        bool found = false;
        obstacles_.forEachSolidAlong(boundsOf(probe), {0, 0}, [&](const ShapeProxy& target) {
            found = found || proxiesTouch(ShapeProxy(probe), target);
        });
        return found;
    }

    const Obstacles<>& obstacles_;
    const Place& place_;
    AABB box_;
    Vec2 middle_;
};

}  // namespace flatland::detail
