// The shortest push that frees a mover from all that it is in, and takes it through nothing else.
#pragma once

#include "obstacles.hpp"

namespace flatland::detail {

/// The shortest vector that meets a growing list of demands, each that it reach so far along a direction. Each step is
/// that of Seidel's linear programming: if the old answer fails the new demand, the new one lies on its boundary.
class ShortestPush {
public:
    static constexpr std::size_t maxDemands = 24;

    Wide vector() const { return push_; }

    /// False if they cannot all be met, or there are too many.
    bool demand(Wide direction, double reach) {
        if (count_ == maxDemands) return false;
        const Wide foot = direction * (reach / direction.lengthSq()), along = direction.perp();
        double least = -wideInfinity, most = wideInfinity;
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
        Wide direction;
        double reach;
    };

    std::array<Demand, maxDemands> demands_{};
    std::size_t count_ = 0;
    Wide push_{0, 0};
};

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
        const Outcome clean = find(Fit::clean);
        return clean.moved ? clean : find(Fit::tight);
    }

private:
    /// Squeezed out of a wedge, a mover goes further than it was deep. Past these multiples of the depth it would be
    /// seen to jump, and it counts as crushed. The second holds for pushes that are shorter than the mover.
    static constexpr float longestPush = 8, longestShortPush = 64;

    Outcome find(Fit fit) const {
        const std::optional<Overlap> first = overlapAt(from_, fit);
        if (!first) return {from_, {}};
        const AABB box = Body(place_(from_)).bounds();
        float limit = minOf(longestShortPush * first->depth, longestPush * first->depth + girthOf(box) / 2) +
                      4 * toleranceOf(Path{box, from_}.whole());
        Outcome best = follow(*first, fit, limit);
        if (best.moved && best.contacts.all().size() <= 1) return best;

        // Across a seam, each tile's own way out leads into the other. The real one is along the seam.
        for (const Vec2 direction : {first->contact.normal.perp(), -first->contact.normal.perp()}) {
            if (best.moved) limit = flatland::distance(from_, *best.moved);
            Overlap aside = *first;
            aside.contact.normal = direction + Vec2{0, 0};
            aside.depth = obstacles_.distancePast(Body(place_(from_)), aside.contact.id, direction);
            if (!(aside.depth < minOf(limit, longestPush * first->depth))) continue;
            if (const Outcome other = follow(aside, fit, limit); other.moved) best = other;
        }
        return best;
    }

    std::optional<Overlap> overlapAt(Vec2 moved, Fit fit) const {
        return obstacles_.deepestOverlap(Body(place_(moved)), fit, moved);
    }

    /// Starts with one way out, and adds a demand for each shape that the push would cross or end in.
    Outcome follow(Overlap overlap, Fit fit, float limit) const {
        const Path path{Body(place_({0, 0})).bounds(), from_};
        Outcome outcome;
        ShortestPush push;
        for (float round = 0;; ++round) {
            const Vec2 normal = overlap.contact.normal;
            if (overlap.depth > toleranceOf(path.whole())) outcome.contacts.append(overlap.contact);
            // The first try is exact, so whole pixels stay whole. Later ones allow for rounding having undone it.
            const float extra = minOf(round, 1.0F) * path.roundingAlong(normal, 1) / 2;
            const float depth = overlap.depth + extra - (fit == Fit::tight ? overlap.allowed / 2 : 0);
            if (!push.demand(wide(normal), dot(push.vector(), wide(normal)) + wide(depth)) ||
                !clearTheWay(push, limit, overlap.allowed, outcome.contacts))
                return outcome;

            const Vec2 moved = from_ + narrow(push.vector());
            const std::optional<Overlap> next = overlapAt(moved, fit);
            if (!next) return {moved, outcome.contacts};
            overlap = *next;
        }
    }

    /// Bends the push until it runs into nothing new. False if it cannot, within `limit`.
    bool clearTheWay(ShortestPush& push, float limit, float allowed, ContactList& contacts) const {
        while (push.vector().length() <= wide(limit)) {
            const Vec2 motion = narrow(push.vector());
            const Impact impact = obstacles_.cast(place_(from_), motion, true);
            const SlideContact* wall = nullptr;
            for (const SlideContact& contact : impact.contacts.all())
                if (wall == nullptr && flatland::dot(motion, contact.normal) * (1 - impact.t) < -allowed)
                    wall = &contact;
            if (wall == nullptr) return true;
            contacts.append(*wall);
            if (!push.demand(wide(wall->normal), dot(push.vector(), wide(wall->normal)) * wide(impact.t))) break;
        }
        return false;
    }

    const Obstacles<>& obstacles_;
    const Place& place_;
    Vec2 from_;
};

}  // namespace flatland::detail
