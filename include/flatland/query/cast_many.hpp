// Every contact of a moving shape with many targets.
#pragma once

#include "../base/sort.hpp"
#include "cast.hpp"

#include <vector>

namespace flatland {

/// A vector, array or span of shapes.
template <class R>
concept ShapeRange = requires(const R& range) {
    std::size(range);
    requires ShapeOrPoint<std::remove_cvref_t<decltype(*std::data(range))>>;
};

namespace detail {

// `Targets` below has forEachNear(box, motion, visit), which calls `float visit(id, shape)` for at least every target
// whose bounds the box touches as it moves, and may then skip what lies beyond the returned fraction of the motion.

template <class S>
struct TargetList {
    std::span<const S> shapes;

    template <class Visit>
    void forEachNear(const AABB& box, Vec2 motion, Visit visit) const {
        Path path{box, motion};
        const AABB whole = path.whole();
        AABB covered = whole;
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            const AABB bounds = boundsOf(shapes[i]);
            const Float4 slack = Float4(-1, -1, 1, 1) * toleranceOf(merged(whole, bounds));
            if (!boxesTouch(Float4(covered.min, covered.max) + slack, Float4(bounds.min, bounds.max))) continue;
            path.motion = motion * visit(static_cast<std::uint32_t>(i), shapes[i]);
            covered = path.whole();
        }
    }
};

template <class R>
auto targetListOf(const R& range) {
    return TargetList<std::remove_cvref_t<decltype(*std::data(range))>>{{std::data(range), std::size(range)}};
}

/// Calls `use(mover, search)` with both in the form that the kernels take, unless the mover is empty.
template <class A, class Targets, class Use>
void withCast(const A& moving, Vec2 motion, const Targets& targets, Use use) {
    const ShapeProxy proxy(moving);
    expectConvex(proxy);
    if (isEmpty(proxy)) return;
    const auto search = [&targets](const AABB& box, Vec2 along, TargetVisit visit) {
        targets.forEachNear(box, along,
                            [visit](std::uint32_t id, const auto& shape) { return visit(id, ShapeProxy(shape)); });
    };
    use(Mover(proxy, motion), TargetSearch(search));
}

/// By time and id, and then by what is left, so that the order depends on nothing else.
constexpr bool comesBefore(const CastContact& a, const CastContact& b) {
    if (a.t != b.t) return a.t < b.t;
    if (a.id != b.id) return a.id < b.id;
    return a.normal != b.normal ? comesBefore(a.normal, b.normal) : comesBefore(a.point, b.point);
}

/// Sorts the contacts, and drops those that two edges of one outline both reported.
template <class Contacts>
void tidy(Contacts& contacts, float tolerance) {
    stableSort(contacts, [](const CastContact& a, const CastContact& b) { return comesBefore(a, b); });
    std::size_t kept = 0, groupStart = 0;
    for (const CastContact contact : contacts) {
        if (kept > 0 && contacts[kept - 1].id != contact.id) groupStart = kept;
        bool repeats = false;
        for (std::size_t i = kept; i > groupStart && !repeats; --i)
            repeats = manhattan(contacts[i - 1].point - contact.point) <= tolerance &&
                      (contacts[i - 1].normal - contact.normal).lengthSq() <= sameNormalSq;
        if (!repeats) contacts[kept++] = contact;
    }
    contacts.resize(kept);
}

template <class A, class Targets, class Emit>
void forEachEarliest(const A& moving, Vec2 motion, const Targets& targets, Emit emit) {
    withCast(moving, motion, targets, [&](const auto& mover, TargetSearch search) {
        EarliestContacts(mover, search, search).find([&](const CastContact& contact) { emit(contact); });
    });
}

template <class A, class Targets>
std::optional<CastContact> castFirst(const A& moving, Vec2 motion, const Targets& targets) {
    std::optional<CastContact> first;
    forEachEarliest(moving, motion, targets, [&first](const CastContact& contact) {
        if (!first || comesBefore(contact, *first)) first = contact;
    });
    return first;
}

template <class A, class Targets, class Contacts>
void castEarliest(const A& moving, Vec2 motion, const Targets& targets, Contacts& out) {
    out.clear();
    forEachEarliest(moving, motion, targets, [&out](const CastContact& contact) { out.push_back(contact); });
    tidy(out, toleranceOf(Path{boundsOf(moving), motion}.whole()));
}

template <class A, class Targets, class Contacts>
void castAll(const A& moving, Vec2 motion, const Targets& targets, Contacts& out) {
    out.clear();
    withCast(moving, motion, targets, [&](const auto& mover, TargetSearch search) {
        const float tolerance = toleranceOf(mover.path().whole());
        search(grownBox(mover.path().start, tolerance), motion, [&](std::uint32_t id, const ShapeProxy& target) {
            const auto only = [&](const AABB& /*box*/, Vec2 /*motion*/, TargetVisit visit) { visit(id, target); };
            EarliestContacts(mover, only, search)
                .find([&](const CastContact& contact) { out.push_back(contact); }, true);
            return 1.0F;
        });
        tidy(out, tolerance);
    });
}

}  // namespace detail

/// Replaces `out` with every contact at the first `t`: both walls of a corner, both ends of a flat contact. Contacts
/// within the tolerance of each other along the path all get that one `t`, and come in order of id, which is the
/// target's index. A mover with no width does not slip between two flush targets.
template <ShapeOrPoint A = Vec2, ShapeRange Targets>
void shapeCastEarliest(const A& moving, Vec2 motion, const Targets& targets, std::vector<CastContact>& out) {
    detail::castEarliest(moving, motion, detail::targetListOf(targets), out);
}

/// Replaces `out` with the first contacts with every target along the whole path, in order of `t` and then of id.
template <ShapeOrPoint A = Vec2, ShapeRange Targets>
void shapeCastAll(const A& moving, Vec2 motion, const Targets& targets, std::vector<CastContact>& out) {
    detail::castAll(moving, motion, detail::targetListOf(targets), out);
}

}  // namespace flatland
