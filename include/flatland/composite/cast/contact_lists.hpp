// A shape cast's contacts, in the forms that the public functions give them.
#pragma once

#include "../../base/maybe.hpp"
#include "../../base/sort.hpp"
#include "../any_pair.hpp"
#include "earliest.hpp"
#include "thin_walls.hpp"

#include <vector>

namespace flatland::detail {

/// By time and id, and then by what is left, so that the order depends on nothing else.
constexpr bool comesBefore(const CastContact& a, const CastContact& b) {
    if (a.t != b.t) return a.t < b.t;
    if (a.id != b.id) return a.id < b.id;
    if (a.startedInside != b.startedInside) return a.startedInside;
    return a.normal != b.normal ? comesBefore(a.normal, b.normal) : comesBefore(a.point, b.point);
}

template <class Contacts>
void sortByTime(Contacts& contacts) {
    stableSort(contacts, [](const CastContact& a, const CastContact& b) { return comesBefore(a, b); });
}

/// Sorts the contacts, and drops those that two edges of one outline both reported.
template <class Contacts>
void sortAndDeduplicate(Contacts& contacts, const Path& path) {
    // One member's contacts lie side by side across the path, so in that order a repeat follows closely.
    const Vec2d across = widen(path.motion).perp().normalized();
    const auto asideOf = [across](const CastContact& contact) { return dot(widen(contact.point), across); };
    stableSort(contacts, [&](const CastContact& a, const CastContact& b) {
        return a.id != b.id ? a.id < b.id : asideOf(a) != asideOf(b) ? asideOf(a) < asideOf(b) : comesBefore(a, b);
    });
    const float tolerance = toleranceOf(path.whole());
    std::size_t kept = 0;
    for (const CastContact contact : contacts) {
        bool repeats = false;
        for (std::size_t i = kept; i > 0 && !repeats; --i) {
            CastContact& earlier = contacts[i - 1];
            if (earlier.id != contact.id || !(asideOf(contact) - asideOf(earlier) <= widen(tolerance))) break;
            repeats = manhattan(earlier.point - contact.point) <= tolerance &&
                      (earlier.normal - contact.normal).lengthSq() <= sameNormalSq;
            if (repeats && comesBefore(contact, earlier)) earlier = contact;  // the one that castFirst would give
        }
        if (!repeats) contacts[kept++] = contact;
    }
    contacts.resize(kept);
    sortByTime(contacts);
}

template <AnyProxy Proxy>
void forEachEarliest(const Proxy& shape, Vec2 motion, const Solid& solid, FunctionRef<void(const CastContact&)> report,
                     const OneWayRule* oneWay = nullptr) {
    if (isEmpty(shape)) return;
    const Mover<Proxy> mover(shape, motion);
    StartInside<Proxy> start(mover, solid);
    EarliestContacts<Proxy>(mover, start, solid, solid, oneWay).find([&](const CastContact& contact) {
        report(mover.path().isOfPoint() ? shortOfWalls(solid, {mover.path().start.min, motion}, contact) : contact);
    });
}

template <AnyProxy Proxy>
Maybe<CastContact> castFirst(const Proxy& shape, Vec2 motion, const Solid& solid) {
    Maybe<CastContact> first;
    forEachEarliest(shape, motion, solid, [&first](const CastContact& contact) {
        if (!first || comesBefore(contact, *first)) first = contact;
    });
    return first;
}

template <AnyProxy Proxy = ShapeProxy, class Contacts>
void castEarliest(ShapeRef moving, Vec2 motion, const Solid& solid, Contacts& out) {
    const Proxy shape(moving);
    out.clear();
    forEachEarliest(shape, motion, solid, [&out](const CastContact& contact) { out.push_back(contact); });
    sortAndDeduplicate(out, {shape.bounds(), motion});
}
FLATLAND_COMPILED(void castEarliest(ShapeRef, Vec2, const Solid&, std::vector<CastContact>&));

/// Visits the targets that a search comes near. Each is a solid within the whole, and gets contacts of its own.
using Targets = FunctionRef<void(const Search&, FunctionRef<void(const Solid&)>)>;

template <AnyProxy Proxy, class Contacts>
void castAtEach(const Proxy& shape, Vec2 motion, const Solid& solid, Targets forEachTarget, Contacts& out) {
    out.clear();
    if (isEmpty(shape)) return;
    const Mover<Proxy> mover(shape, motion);
    StartInside<Proxy> start(mover, solid);
    forEachTarget({mover.paddedBoundsAt(0), motion}, [&](const Solid& target) {
        EarliestContacts<Proxy>(mover, start, target, solid).find([&out](const CastContact& contact) {
            out.push_back(contact);
        });
    });
    sortAndDeduplicate(out, mover.path());
}

/// One edge of an outline, as a target by itself.
struct LoneEdge {
    const Part& edge;

    AABB bounds() const { return edge.bounds(); }
    bool hasOutlines() const { return false; }
    bool holds(Vec2d /*point*/) const { return false; }
    float forEachPart(const Search& search, PartVisit visit) const { return minOf(visit(edge), search.limit); }
    float forEachMember(const Search& search, MemberVisit /*visit*/) const { return search.limit; }
};

/// Each member is a target. Where contacts are named by part, so is each edge by which the mover may go in.
template <AnyProxy Proxy = ShapeProxy, class Contacts>
void castAll(ShapeRef moving, Vec2 motion, const Solid& solid, Contacts& out) {
    const auto forEachTarget = [&](const Search& search, FunctionRef<void(const Solid&)> visit) {
        solid.forEachMember(search, [&](MemberId id, const Solid& member) {
            visit(member);
            if (id.id != namedByPart || id.isOnePart) return searchOn;
            return member.forEachPart(search, [&](const Part& edge) {
                if (dot(inwardFrom(edge), widen(motion)) > 0) visit(Solid(LoneEdge{edge}));
                return searchOn;
            });
        });
    };
    castAtEach(Proxy(moving), motion, solid, forEachTarget, out);
}
FLATLAND_COMPILED(void castAll(ShapeRef, Vec2, const Solid&, std::vector<CastContact>&));

/// Of the earliest contacts, those on the surface that faces the mover most squarely. A start inside comes first.
template <AnyProxy Proxy>
std::optional<CastHit> castHit(const Proxy& shape, Vec2 motion, const Solid& solid) {
    std::optional<CastHit> hit;
    forEachEarliest(shape, motion, solid, [&](const CastContact& contact) {
        if (hit && hit->startedInside != contact.startedInside) {
            if (hit->startedInside) return;
            hit.reset();
        }
        const Vec2 across = contact.normal.perp();
        if (hit && hit->normal == contact.normal) {
            if (flatland::dot(contact.point - hit->points[0], across) < 0) hit->points[0] = contact.point;
            if (flatland::dot(contact.point - hit->points[1], across) > 0) hit->points[1] = contact.point;
            return;
        }
        const float squarer = hit ? flatland::dot(hit->normal - contact.normal, motion) : 1;
        if (squarer > 0 || (squarer == 0 && comesBefore(contact.normal, hit->normal)))
            hit = CastHit{contact.t, contact.normal, 1, {contact.point, contact.point}, contact.startedInside};
    });
    const float tolerance = Path{shape.bounds(), motion}.toleranceWith(solid.bounds());
    if (hit && manhattan(hit->points[1] - hit->points[0]) > tolerance) hit->count = 2;
    return hit;
}

template <AnyProxy Proxy = ShapeProxy>
std::optional<CastHit> castAtSolid(ShapeRef moving, Vec2 motion, const Solid& solid) {
    return castHit(Proxy(moving), motion, solid);
}
FLATLAND_COMPILED(std::optional<CastHit> castAtSolid(ShapeRef, Vec2, const Solid&));

}  // namespace flatland::detail
