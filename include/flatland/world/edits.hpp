// The entry points of a World's edits. Each id must be one that the World has, except in a put.
#pragma once

#include "../level/as_solid.hpp"
#include "members.hpp"

namespace flatland::detail {

/// Returns the sides of the shape's box in the tree.
template <class S>
FLATLAND_INLINE Float4 storeShape(Members<>& members, Id id, const S& shape) {
    return withKind(shape, [&](const auto& kind) FLATLAND_INLINE_LAMBDA {
        members.shapes.set(id, kind);
        return sidesToIndex(kind);
    });
}

/// Gives the World this id if it lacks it, or for noId the lowest free one. Returns which.
template <class T>
FLATLAND_INLINE Id takeId(Members<T>& members, Id id) {
    if (id == noId) id = members.shapes.lowestFreeId();
    else if (members.shapes.has(id)) return id;
    members.tree.makeRoom(std::size_t{id} + 1);
    members.shapes.add(id);
    return id;
}

template <class S>
Id putMember(Members<>& members, Id id, const S& shape, std::uint32_t layers) {
    id = takeId(members, id);
    members.tree.set(id, storeShape(members, id, shape), layers);
    return id;
}
FLATLAND_COMPILED(Id putMember(Members<>&, Id, const ShapeRef&, std::uint32_t));

template <class S>
void setMember(Members<>& members, Id id, const S& shape) {
    members.tree.move(id, storeShape(members, id, shape));
}
FLATLAND_COMPILED(void setMember(Members<>&, Id, const ShapeRef&));

/// A Polygon is transformed where it is kept.
template <class S>
void setMember(Members<>& members, Id id, const S& local, Transform transform) {
    withKind(local, [&]<class Kind>(const Kind& kind) {
        if constexpr (std::same_as<Kind, Polygon>) {
            Polygon& kept = members.shapes.set(id, kind);
            for (Vec2& point : kept.points) point = transformed(point, transform);
            members.tree.move(id, sidesToIndex(kept));
        } else {
            setMember(members, id, transformedKind(kind, transform));
        }
    });
}
FLATLAND_COMPILED(void setMember(Members<>&, Id, const ShapeRef&, Transform));

/// The World takes over the level's contents, and leaves `level` empty.
template <AnyLevel L>
void placeLevel(Members<>& members, Id id, L& level, std::uint32_t layers) {
    const Level solid = levelOf(level, id);
    members.shapes.setLevel(id, level, solid);
    members.tree.set(id, sidesOf(solid.bounds()), layers);
}
FLATLAND_COMPILED(void placeLevel(Members<>&, Id, Compound&, std::uint32_t));
FLATLAND_COMPILED(void placeLevel(Members<>&, Id, TileGrid&, std::uint32_t));

template <AnyLevel L>
Id putLevel(Members<>& members, Id id, L& level, std::uint32_t layers) {
    id = takeId(members, id);
    placeLevel(members, id, level, layers);
    return id;
}
FLATLAND_COMPILED(Id putLevel(Members<>&, Id, Compound&, std::uint32_t));
FLATLAND_COMPILED(Id putLevel(Members<>&, Id, TileGrid&, std::uint32_t));

template <class T>
void setMemberLayers(Members<T>& members, Id id, std::uint32_t layers) {
    members.tree.setLayers(id, layers);
}
FLATLAND_COMPILED(void setMemberLayers(Members<>&, Id, std::uint32_t));

template <class T>
void removeMember(Members<T>& members, Id id) {
    members.shapes.remove(id);
    members.tree.set(id, sidesOf(noBox), 0);
}
FLATLAND_COMPILED(void removeMember(Members<>&, Id));

template <class T>
void clearMembers(Members<T>& members) {
    members.shapes.clear();
    members.tree.clear();
}
FLATLAND_COMPILED(void clearMembers(Members<>&));

}  // namespace flatland::detail
