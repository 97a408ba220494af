// Contacts as collideAll gives them: named by part, in order, and once each.
#pragma once

#include "../../base/sort.hpp"
#include "../union.hpp"
#include "mutual.hpp"

#include <vector>

namespace flatland::detail {

// A concave tile, or a concave shape in a Compound, is one part that can touch with several edges. So its half of a
// feature names the edge too: the top bit is set, and the edge's index is above the two bits that name its own end.
// The index wraps at 8,192, so two edges that far apart in one shape count as one.
inline constexpr std::uint32_t namesEdge = 0x8000U, endOfEdgeBits = 2;

inline std::uint32_t edgeBitsOf(PartId part) {
    return part.member.isOnePart && part.index > 0 ? namesEdge | ((part.index << endOfEdgeBits) % namesEdge) : 0;
}

template <class = void>
std::uint32_t edgesNamedBy(const Collision& collision) {
    const std::uint32_t feature = collision.manifold.points[0].feature;
    const auto edgeIn = [](std::uint32_t half) { return (half & namesEdge) != 0 ? half >> endOfEdgeBits : 0; };
    return featureOf(edgeIn(feature >> 16U), edgeIn(feature & 0xffffU));
}

inline Collision collisionOf(PartId a, PartId b, Manifold manifold) {
    for (ContactPoint& end : manifold.points) end.feature |= featureOf(edgeBitsOf(a), edgeBitsOf(b));
    return {b.member.id, a.number(), b.number(), manifold};
}

/// Which of two contacts between the same parts to keep. A convex shape needs the deeper, which is its way out. Two
/// edges that cross are best separated by the shallower.
enum class Keep { deeper, shallower };

/// Sorts by id, partB and partA, with one contact for each pair of convex shapes or edges.
template <class Collisions>
void sortAndDeduplicate(Collisions& all, Keep keep) {
    const auto isNamedFirst = [](const Collision& a, const Collision& b) {
        if (a.id != b.id) return a.id < b.id;
        if (a.partB != b.partB) return a.partB < b.partB;
        return a.partA != b.partA ? a.partA < b.partA : edgesNamedBy(a) < edgesNamedBy(b);
    };
    stableSort(all, [&](const Collision& a, const Collision& b) {
        if (isNamedFirst(a, b) || isNamedFirst(b, a)) return isNamedFirst(a, b);
        return keep == Keep::deeper ? a.manifold.depth > b.manifold.depth : a.manifold.depth < b.manifold.depth;
    });
    std::size_t kept = 0;
    for (const Collision& next : all)
        if (kept == 0 || isNamedFirst(all[kept - 1], next)) all[kept++] = next;
    all.resize(kept);
}

template <AnyProxy Proxy = ShapeProxy, class Collisions>
void collideSolids(const Solid& a, const Solid& b, float margin, Collisions& out) {
    out.clear();
    forEachContactOfSolids<Proxy>(a, b, margin, [&out](PartId ofA, PartId ofB, const Manifold& manifold) {
        out.push_back(collisionOf(ofA, ofB, manifold));
    });
    sortAndDeduplicate(out, Keep::shallower);
}
FLATLAND_COMPILED(void collideSolids(const Solid&, const Solid&, float, std::vector<Collision>&));

/// `member(id)` is a loose convex member as it was given, so that its contact agrees with collide's to the bit.
template <AnyProxy Proxy = ShapeProxy, class Collisions>
void collideWithSolid(ShapeRef a, const Solid& b, FunctionRef<ShapeRef(Id)> member, float margin, Collisions& out) {
    const Proxy shape(a);
    out.clear();
    if (isEmpty(shape)) return;
    if (!countsAsConvex(shape))
        return withRingAsSolid({0}, *shape.ring(),
                               [&](const Solid& outline) { collideSolids<Proxy>(outline, b, margin, out); });
    const auto contactWith = [&](const Part& part) {
        return part.isEdge() || part.member.isOnePart ? proxiesCollide<Proxy>(shape, part.shape, margin)
                                                      : anyShapesCollide<Proxy>(a, member(part.member.id), margin);
    };
    forEachContact(b, shape, margin, contactWith, [&out](const Part& part, const Manifold& manifold) {
        out.push_back(collisionOf({}, part.id(), manifold));
    });
    sortAndDeduplicate(out, Keep::deeper);
}
FLATLAND_COMPILED(void collideWithSolid(ShapeRef, const Solid&, FunctionRef<ShapeRef(Id)>, float,
                                        std::vector<Collision>&));

/// Makes the contacts of B and A, where each is a single thing, those of A and B.
template <class Collisions>
void swapSides(Collisions& all) {
    for (Collision& each : all) each = {each.id, each.partB, each.partA, turnedRound(each.manifold)};
    sortAndDeduplicate(all, Keep::deeper);
}
FLATLAND_COMPILED(void swapSides(std::vector<Collision>&));

}  // namespace flatland::detail
