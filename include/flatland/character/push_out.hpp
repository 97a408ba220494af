// The shortest push that frees a mover from all that it is in, and takes it through nothing else.
#pragma once

#include "sidestep.hpp"

namespace flatland::detail {

/// The shortest vector that meets a growing list of demands, each that it reach so far along a direction. Each step is
/// that of Seidel's linear programming: if the old answer fails the new demand, the new one lies on its boundary.
class ShortestPush {
public:
    static constexpr std::size_t maxDemands = 24;

    Vec2d vector() const { return push_; }

    /// False if they cannot all be met, or there are too many.
    bool demand(Vec2d direction, double reach) {
        if (count_ == maxDemands) return false;
        const Vec2d foot = direction * (reach / direction.lengthSq()), along = direction.perp();
        double least = -doubleInfinity, most = doubleInfinity;
        for (const Demand& other : std::span(demands_.data(), count_)) {
            const double gain = dot(along, other.direction), shortfall = other.reach - dot(foot, other.direction);
            if (gain > 0) least = maxOf(least, shortfall / gain);
            else if (gain < 0) most = minOf(most, shortfall / gain);
            else if (shortfall > 0) return false;
        }
        demands_[count_++] = {direction, reach};
        push_ = foot + along * clamped(0.0, least, most);
        return least <= most;
    }

private:
    struct Demand {
        Vec2d direction;
        double reach;
    };

    std::array<Demand, maxDemands> demands_{};
    std::size_t count_ = 0;
    Vec2d push_{0, 0};
};

/// Squeezed out of a wedge, a mover goes further than it was deep. Past these multiples of the depth it would be
/// seen to jump, and it counts as crushed. The second holds for pushes that are shorter than the mover.
inline constexpr float longestPush = 8, longestShortPush = 64;

/// `Place` gives the mover as it is after it has moved by a vector.
template <class Place>
class PushOut {
public:
    struct Outcome {
        std::optional<Vec2> moved;  // in all, if it is free there
        ContactList contacts;       // what pushed it or held it, but for rounding errors
    };

    PushOut(const Obstacles<>& obstacles, const Place& place, Vec2 moved)
        : obstacles_(obstacles), place_(place), from_(moved) {}

    Outcome find() const {
        Outcome outcome = find(Fit::clear);
        if (!outcome.moved) outcome = find(Fit::snug);
        return outcome.moved ? outcome : find(Fit::tight);
    }

private:
    Outcome find(Fit fit) const {
        const std::optional<Overlap> first = overlapAt(from_, fit);
        if (!first) return {from_, {}};
        const AABB box = ShapeProxy(place_(from_)).bounds();
        const float tolerance = toleranceOf(Path{box, from_}.whole());
        float limit =
            minOf(longestShortPush * first->depth, longestPush * first->depth + halfPerimeterOf(box)) + 4 * tolerance;
        Outcome best = follow(*first, fit, limit);
        if (best.moved && best.contacts.all().size() <= 1) return best;

        // Across a seam, each tile's own way out leads into the other. The real one is along the seam.
        for (const Vec2 direction : {first->contact.normal.perp(), -first->contact.normal.perp()}) {
            if (best.moved) limit = flatland::distance(from_, *best.moved);
            Overlap aside = *first;
            aside.contact.normal = direction + Vec2{0, 0};
            aside.depth = obstacles_.distancePast(ShapeProxy(place_(from_)), aside.contact.id, direction);
            if (!(aside.depth < minOf(limit, longestPush * first->depth))) continue;
            if (const Outcome other = follow(aside, fit, limit); other.moved) best = other;
        }
        return best;
    }

    std::optional<Overlap> overlapAt(Vec2 moved, Fit fit) const {
        return obstacles_.deepestOverlap(ShapeProxy(place_(moved)), fit, moved);
    }

    /// Starts with one way out, and adds a demand for each shape that the push would cross or end in.
    Outcome follow(Overlap overlap, Fit fit, float limit) const {
        const Path path{ShapeProxy(place_({0, 0})).bounds(), from_};
        const float give = fit == Fit::clear ? 0 : overlap.allowed / 2;
        Outcome outcome;
        ShortestPush push;
        for (bool isFirst = true;; isFirst = false) {
            const Vec2 normal = overlap.contact.normal;
            if (overlap.depth > toleranceOf(path.whole()) + obstacles_.padding())
                outcome.contacts.append(overlap.contact);
            // The first try is exact, so whole pixels stay whole. Later ones allow for rounding having undone it.
            const float extra = isFirst || fit != Fit::clear ? 0 : path.roundingAlong(normal, 1) / 2;
            if (!push.demand(widen(normal), dot(push.vector(), widen(normal)) + widen(overlap.depth + extra - give)))
                return outcome;
            while (push.vector().length() <= widen(limit)) {
                const std::optional<Overlap> wall = inTheWayOf(narrow(push.vector()), fit, overlap.allowed);
                if (!wall) break;
                outcome.contacts.append(wall->contact);
                if (!push.demand(widen(wall->contact.normal), widen(wall->depth - 2 * give))) return outcome;
            }
            if (!(push.vector().length() <= widen(limit))) return outcome;

            const Vec2 moved = from_ + narrow(push.vector());
            const std::optional<Overlap> next = overlapAt(moved, fit);
            if (!next) return {moved, outcome.contacts};
            overlap = *next;
        }
    }

    /// A shape that the push would run into, or go on through, with the mover's depth in it before the push.
    std::optional<Overlap> inTheWayOf(Vec2 push, Fit fit, float allowed) const {
        const Impact impact = castPastSlivers(obstacles_, place_, from_, push, true);
        for (const SlideContact& contact : impact.contacts.all()) {
            const float along = flatland::dot(push, contact.normal);
            if (along * (1 - impact.t) < -2 * allowed) return Overlap{contact, along * impact.t, allowed};
        }
        const auto& mover = place_(from_);
        const ShapeProxy proxy(mover);
        return obstacles_.deepestOverlap(proxy, fit, from_, [&](const Overlap& overlap) {
            const auto& [id, point, normal] = overlap.contact;
            const float along = flatland::dot(push, normal);
            const float through =
                obstacles_.distancePast(proxy, id, normal) + obstacles_.distancePast(proxy, id, -normal);
            return along < -overlap.allowed / 1024 && overlap.depth - along > through / 2;
        });
    }

    const Obstacles<>& obstacles_;
    const Place& place_;
    Vec2 from_;
};

}  // namespace flatland::detail
