// How the members and parts of a solid are named, inside the library and to its caller.
#pragma once

#include "../base/id.hpp"

namespace flatland::detail {

/// In place of an id, for a level that is cast at by itself: each contact then carries its part's number.
inline constexpr Id namedByPart = noId;

/// A Compound or a TileGrid has one id, and many members. Each is to the queries what a loose shape is.
struct MemberId {
    Id id = noId;                 // in a World or a range, or namedByPart
    std::uint32_t firstPart = 0;  // the number that the caller knows its first part by
    bool isOnePart = false;       // to the caller, however many edges it has

    friend bool operator==(MemberId a, MemberId b) { return a.id == b.id && a.firstPart == b.firstPart; }
    friend bool operator<(MemberId a, MemberId b) { return a.id != b.id ? a.id < b.id : a.firstPart < b.firstPart; }
};

struct PartId {
    MemberId member;
    std::uint32_t index = 0;  // which edge of its member

    /// As Collision, forEachPart and partAt give it.
    std::uint32_t number() const { return member.firstPart + (member.isOnePart ? 0 : index); }
    /// The `id` of a cast's contact.
    Id target() const { return member.id != namedByPart ? member.id : number(); }

    bool operator==(const PartId&) const = default;
    friend bool operator<(PartId a, PartId b) { return a.member != b.member ? a.member < b.member : a.index < b.index; }
};

}  // namespace flatland::detail
