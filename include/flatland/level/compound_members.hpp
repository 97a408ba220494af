// A Compound's pieces as the members of a solid.
#pragma once

#include "../composite/union.hpp"
#include "compound.hpp"
#include "placed_outline.hpp"

namespace flatland::detail {

/// A convex shape where it is placed. A box goes by its corners, so that no seam opens between turned tiles. The proxy
/// may refer to the shape, or to `room`.
template <AnyProxy Proxy = ShapeProxy>
FLATLAND_NOINLINE Proxy placedProxy(ShapeRef shape, const Affine* place, ConvexPolygon& room) {
    if (place == nullptr) return Proxy(shape);
    const ConvexProxy local = convexOf(Proxy(shape));
    const float radius = local.radius() > 0 ? place->radius(narrow(local.radius())) : 0;
    std::array<Vec2, ConvexPolygon::maxCorners> points{};
    for (std::size_t i = 0; i < local.size(); ++i) points[i] = place->point(local.corner(i));
    if (local.size() == 1) return Proxy(Circle{points[0], radius});
    if (local.size() == 2) return Proxy(Capsule{points[0], points[1], radius});

    const Ring ring(points.data(), local.size());
    room = ConvexAccess::withRadius(polygonOf(ring), radius);
    if (!isPlainlyConvex(room)) room = ConvexAccess::hullOf(ring, radius);
    return Proxy(room);
}

/// Returns `visit(id, member)`.
template <class T, class Visit>
float visitPiece(const CompoundData<T>& data, const Piece& piece, MemberId id, const Affine* place, Visit& visit) {
    if (piece.isOutline()) return visit(id, PlacedOutline<T>(id, data.outlines[piece.shape.number], place));
    ConvexPolygon room;
    return visit(id, ConvexMember{id, placedProxy(data.shapeOf(piece), place, room), piece.isEnclosed});
}

/// The visit that offers each part of a member to a search.
inline auto offerTo(BestFirst& search) {
    return [&search]<class Member>(MemberId /*id*/, const Member& member) {
        if constexpr (std::same_as<Member, ConvexMember>) search.offer(member.part());
        else member.findBest(search);
        return searchOn;
    };
}

template <class T = void>
class CompoundMembers {
public:
    CompoundMembers(const Compound& compound, Id id)
        : data_(CompoundAccess::data(compound)), place_(CompoundAccess::place(compound)), id_(id) {}

    /// Placing a round piece rounds its centre, which can take it a hair outside the placed box.
    AABB bounds() const {
        if (data_ == nullptr || isInsideOut(data_->index.bounds())) return noBox;
        const AABB box = placedBox(place_, data_->index.bounds());
        return place_ != nullptr ? indexable(grownBox(box, toleranceOf(box))) : box;
    }
    bool hasOutlines() const { return data_ != nullptr && !data_->outlines.empty(); }

    template <class Visit>
    void forEachNear(const Search& search, Visit visit) const {
        if (data_ == nullptr) return;
        forEachPlacedAlong(data_->index, place_, search, [&](Id piece) { return visitAt(piece, visit); });
    }

    void findBest(BestFirst& search) const {
        if (data_ == nullptr) return;
        auto offer = offerTo(search);
        forEachPlacedByCost(data_->index, place_, search, [&](Id piece) { visitAt(piece, offer); });
    }

    Verdict tryRay(const Ray& /*ray*/, float /*limit*/, LevelRayHit& /*found*/) const { return Verdict::unsure; }

private:
    template <class Visit>
    float visitAt(Id number, Visit& visit) const {
        const Piece& piece = data_->pieces[number];
        return visitPiece(*data_, piece, {id_, piece.firstPart, !data_->isOfRegions}, place_, visit);
    }

    const CompoundData<T>* data_;
    const Affine* place_;
    Id id_;
};

}  // namespace flatland::detail
