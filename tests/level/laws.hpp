// Every query on a level, held against a loop over its parts. Where the answer depends on how parts are joined, the
// reference is a World of the same parts as loose shapes, which tests/composite holds against brute force.
#pragma once

#include "../query/verdict.hpp"
#include "stage.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace flatland::test {

class StageLaws {
public:
    /// The stage is borrowed.
    explicit StageLaws(const Stage& stage) : stage_(stage) {
        for (const Shape& shape : stage.solid()) {
            loose_.add(shape);
            bounds_ = merged(bounds_, boundsOf(shape));
        }
        std::visit([this](const auto& level) { whole_.add(level); }, stage.level);
    }

    /// Each returns the laws that are broken, and the case.
    std::string ofShape(const Shape& shape) {
        return check(text(shape), boundsOf(shape), [&](const auto& level) {
            this->nearness(level, shape);
            this->overlappedParts(level, shape);
        });
    }
    std::string ofRay(const Ray& ray, float length) {
        return check(text(ray) + " for " + text(length), boundsOf(ray.origin),
                     [&](const auto& level) { this->rays(level, ray, length); });
    }
    std::string ofMover(const Shape& mover, Vec2 motion) {
        const AABB path = merged(boundsOf(mover), boundsOf(translated(mover, motion)));
        return check(text(mover) + " by " + text(motion), path, [&](const auto& level) {
            this->casts(level, mover, motion);
            this->contacts(level, mover);
            this->slides(level, mover, motion);
        });
    }
    std::string ofOther(const Stage& other) {
        return std::visit(
            [&](const auto& second) {
                return check("another" + text(other), boundsOf(second),
                             [&](const auto& level) { this->twoLevels(level, second, other); });
            },
            other.level);
    }

private:
    static constexpr float endless = std::numeric_limits<float>::infinity();

    template <class Laws>
    std::string check(const std::string& call, const AABB& box, Laws laws) {
        verdict_ = {};
        const AABB all = merged(bounds_, box);
        // The level and the loop may each be off by one tolerance.
        tolerance_ = 2 * toleranceFor(figureOf(Shape(all)), figureOf(Shape(all)));
        std::visit(laws, stage_.level);
        return verdict_.report([&] { return call + text(stage_); });
    }

    void same(float value, float expected, const char* law) {
        if (value != expected) verdict_.within(precise(value) - precise(expected), tolerance_, law);
    }

    template <class A>
    float gapByLoop(const A& shape) const {
        float gap = endless;
        for (const Shape& part : stage_.solid()) gap = std::min(gap, distance(shape, part));
        return gap;
    }

    template <class L>
    void nearness(const L& level, const Shape& shape) {
        const float gap = distance(shape, level), expected = gapByLoop(shape);
        same(gap, expected, "the distance is the nearest part's");
        const bool touches = overlaps(shape, level);
        verdict_.expect(touches == (gap == 0) && touches == overlaps(level, shape) && gap == distance(level, shape),
                        "queries agree");
        // Between OBBs, overlaps is a test in float.
        if (stage_.isExact && !std::holds_alternative<OBB>(shape))
            verdict_.expect(touches == (expected == 0), "overlaps is exact");
        bool isFound = false;
        whole_.forEachOverlap(shape, [&](Id /*id*/) { isFound = true; });
        verdict_.expect(isFound == touches, "a World finds what overlaps");
        verdict_.expect(touches || !(contains(level, shape) || contains(shape, level)), "what is contained overlaps");

        const ClosestPoints closest = closestPoints(level, shape);
        verdict_.expect(closest.distance == gap, "closestPoints has the distance");
        if (gap == endless) return;
        same(distance(closest.onA, closest.onB), gap, "the points are that far apart");
        same(std::max(gapByLoop(closest.onA), distance(closest.onB, shape)), 0, "each point is on its own");
        same(distance(closestPoint(level, closest.onB), closest.onB), gap, "closestPoint is as near");
    }

    template <class L>
    void overlappedParts(const L& level, const Shape& shape) {
        std::vector<int> visits(stage_.parts.size());
        forEachPart(level, shape, [&](std::uint32_t part) { ++visits.at(part); });
        for (std::size_t i = 0; i < visits.size(); ++i) {
            const float gap = distance(shape, stage_.parts[i]);
            if (visits[i] != 0) verdict_.atMost(precise(gap), tolerance_, "forEachPart gives only what it overlaps");
            verdict_.expect(visits[i] <= 1, "forEachPart gives a part once");
            if (stage_.isExact && !std::holds_alternative<OBB>(shape))
                verdict_.expect(visits[i] == int{gap == 0}, "forEachPart is exact");
        }
    }

    /// Travel is as uncertain as the path is shallow.
    template <class Hit, class Expected>
    bool sameHit(const Hit& hit, const Expected& expected, Vec2 motion) {
        if (!verdict_.expect(hit.has_value() == expected.has_value(), "it hits if the parts are hit") || !hit)
            return false;
        verdict_.within(precise((hit->t - expected->t) * dot(motion, expected->normal)), tolerance_, "it hits then");
        // A piece of a Region has seams that the Region lacks, and a ray may start on one.
        if (stage_.filled.empty()) verdict_.expect(hit->startedInside == expected->startedInside, "it starts there");
        return !hit->startedInside && !expected->startedInside;
    }

    template <class L>
    void rays(const L& level, const Ray& ray, float length) {
        const std::optional<RayHit> hit = raycast(ray, level, length);
        const std::optional<WorldRayHit> expected = loose_.raycast(ray, length), inWorld = whole_.raycast(ray, length);
        verdict_.expect(hit ? inWorld &&
                                  *hit == RayHit{inWorld->t, inWorld->point, inWorld->normal, inWorld->startedInside}
                            : !inWorld,
                        "a World gives the same hit");
        bool meetsAny = false;
        for (const Shape& part : stage_.solid()) meetsAny = meetsAny || overlaps(ray, part);
        verdict_.expect(overlaps(ray, level) == meetsAny, "a ray overlaps it if it overlaps a part");
        if (hit) verdict_.expect(partAt(level, hit->point, hit->normal) != noId, "a hit is on a part");
        if (!sameHit(hit, expected, ray.dir)) return;
        // Right in a corner, two faces can be equally square to the ray.
        verdict_.within(precise(dot(hit->normal - expected->normal, ray.dir)), normalSlack,
                        "a ray gets the surface's normal");
        const std::uint32_t part = partAt(level, hit->point, hit->normal);
        if (part != noId) same(distance(hit->point, stage_.parts.at(part)), 0, "partAt is at the hit");
    }

    template <class L>
    void casts(const L& level, const Shape& mover, Vec2 motion) {
        std::vector<CastContact> found, loose;
        loose_.shapeCastEarliest(mover, motion, loose);
        const std::optional<CastContact> expected = firstOf(loose);
        sameHit(shapeCast(mover, motion, level), expected, motion);
        sameHit(whole_.shapeCast(mover, motion), expected, motion);

        whole_.shapeCastAll(mover, motion, found);
        sameHit(firstOf(found), expected, motion);
        verdict_.expect(found.empty() || found.front().t == found.back().t, "in a World, a level is one target");
        const auto compare = [&](const char* law) {
            for (const CastContact& contact : found)
                if (!contact.startedInside)
                    same(distance(contact.point, stage_.parts.at(contact.id)), 0, "id is the part");
            sameHit(firstOf(found), expected, motion);
            if (stage_.isExact && stage_.filled.empty()) verdict_.expect(idsOf(found) == idsOf(loose), law);
        };
        shapeCastEarliest(mover, motion, level, found);
        compare("the same parts are hit first");
        shapeCastAll(mover, motion, level, found);
        loose_.shapeCastAll(mover, motion, loose);
        compare("the same parts are on the path");
    }

    /// A start inside comes before the other contacts at that time.
    static std::optional<CastContact> firstOf(const std::vector<CastContact>& contacts) {
        for (const CastContact& contact : contacts)
            if (contact.startedInside) return contact;
        return contacts.empty() ? std::nullopt : std::optional(contacts.front());
    }

    static std::vector<Id> idsOf(const std::vector<CastContact>& contacts) {
        std::vector<Id> ids(contacts.size());
        std::transform(contacts.begin(), contacts.end(), ids.begin(), [](const CastContact& each) { return each.id; });
        std::sort(ids.begin(), ids.end());
        ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
        return ids;
    }

    static float deepestOf(const std::vector<Collision>& contacts) {
        float depth = 0;
        for (const Collision& contact : contacts) depth = std::max(depth, contact.manifold.depth);
        return depth;
    }

    template <class L>
    void contacts(const L& level, const Shape& mover) {
        const Vec2 push = pushOut(mover, level), expected = loose_.pushOut(mover);
        verdict_.expect(push == whole_.pushOut(mover), "a World gives the same push");
        same(loose_.pushOut(translated(mover, push)).length(), 0, "pushOut frees it");
        const Vec2 half = halfSize(boundsOf(mover));
        if (expected.length() < half.length()) same(push.length(), expected.length(), "pushOut is the shortest");

        std::vector<Collision> found, inWorld, swapped;
        collideAll(mover, level, found);
        whole_.collideAll(mover, inWorld);
        collideAll(level, mover, swapped);
        verdict_.expect(found == inWorld, "a World gives the same contacts");
        verdict_.expect(swapped.size() == found.size() && deepestOf(swapped) == deepestOf(found),
                        "sides may be swapped");
        // A mover with no width may lie in a seam, where it only touches each side.
        if (precise(expected.length()) > tolerance_)
            verdict_.expect(deepestOf(found) > 0 ||
                                (!hasWidth(figureOf(mover)) && (!found.empty() || !startsInside(mover))),
                            "what is in it has a contact");
        if (precise(gapByLoop(mover)) > tolerance_) verdict_.expect(found.empty(), "what is apart has no contact");
        for (const Collision& contact : found) {
            const ContactPoint& end = contact.manifold.points[0];
            const Vec2 onPart = end.point - contact.manifold.normal * (end.depth / 2);
            verdict_.expect(contact.id == 0 && contact.partA == 0, "a convex shape is part 0");
            if (expected.length() < half.length() / 8 && !isRound(stage_.parts.at(contact.partB)))
                same(distance(onPart, stage_.parts.at(contact.partB)), 0, "a contact is on its part");
        }
    }

    bool startsInside(const Shape& mover) const {
        const std::optional<CastContact> hit = loose_.shapeCast(mover, {0, 0});
        return hit && hit->startedInside;
    }

    /// On those, a second contact point may lie a little inside.
    static bool isRound(const Shape& shape) { return figureOf(shape).radius > 0; }

    template <class L>
    void slides(const L& level, const Shape& mover, Vec2 motion) {
        const SlideOptions options{.up = {0, 1}};
        const Slide slide = moveAndSlide(level, mover, motion, options);
        const Shape end = translated(mover, slide.moved);
        const std::optional<CastHit> next = shapeCast(end, {0, 0}, level);
        verdict_.expect(slide.stuck || !next || !next->startedInside, "a slide ends in a clean start");
        if (!slide.stuck && hasWidth(figureOf(mover)))
            same(loose_.pushOut(end).length(), 0, "a slide ends in the open");
        const Slide inWorld = moveAndSlide(whole_, mover, motion, options);
        same(distance(slide.moved, inWorld.moved), 0, "a World gives the same slide");
        if (inWorld.ground && !inWorld.stuck)
            verdict_.expect(partAt(level, inWorld.ground->point, inWorld.ground->normal) != noId,
                            "the ground is on a part");
        if (slide.ground && !slide.stuck)
            same(distance(slide.ground->point, stage_.parts.at(slide.ground->id)), 0, "the ground's id is the part");
    }

    template <class A, class B>
    void twoLevels(const A& a, const B& b, const Stage& other) {
        float expected = endless, push = 0;
        for (const Shape& part : other.solid()) {
            expected = std::min(expected, gapByLoop(part));
            if (figureOf(part).convex && !isNothing(part)) push = std::max(push, loose_.pushOut(part).length());
        }
        const ClosestPoints closest = closestPoints(a, b);
        same(distance(a, b), expected, "the distance is the nearest parts'");
        same(distance(b, a), expected, "either may come first");
        verdict_.expect(overlaps(a, b) == (closest.distance == 0) && overlaps(a, b) == overlaps(b, a), "queries agree");
        if (expected < endless) {
            same(std::max(gapByLoop(closest.onA), distance(closest.onB, b)), 0, "each point is on its own");
            same(distance(closest.onA, closest.onB), expected, "the points are that far apart");
        }

        std::vector<Collision> found, inWorld;
        collideAll(a, b, found);
        if (push > 0 && precise(push) > 4 * tolerance_)
            verdict_.expect(deepestOf(found) > 0, "what is in it has a contact");
        if (precise(expected) > tolerance_) verdict_.expect(found.empty(), "what is apart has no contact");
        for (const Collision& contact : found)
            verdict_.expect(!isNothing(stage_.parts.at(contact.partA)) && !isNothing(other.parts.at(contact.partB)),
                            "a contact names a part of each");
        collideAll(b, a, found);
        whole_.collideAll(b, inWorld);
        verdict_.expect(found == inWorld, "a World gives the same contacts");

        World both = whole_;
        both.add(b);
        for (const float margin : {0.0F, expected * 0.9F, expected * 1.1F}) {
            int pairs = 0;
            both.forEachPair([&](Id /*a*/, Id /*b*/) { ++pairs; }, {}, {}, margin < endless ? margin : 1);
            if (margin == 0) verdict_.expect(pairs == int{overlaps(a, b)}, "a World pairs what overlaps");
            else if (precise(expected) > 16 * tolerance_ && margin < endless)
                verdict_.expect(pairs == int{margin > expected}, "a World pairs what is within the margin");
        }
    }

    /// Far from the origin, rounding turns a short edge by this much.
    static constexpr double normalSlack = 0.02;

    const Stage& stage_;
    World loose_, whole_;
    AABB bounds_ = boundsOf(Polygon{});
    Verdict verdict_;
    double tolerance_ = 0;
};

}  // namespace flatland::test
