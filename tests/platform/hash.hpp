// Hashes of the library's answers. They are taken member by member, so padding and unused slots play no part.
#pragma once

#include <flatland/flatland.hpp>

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>

namespace flatland::test {

/// Fowler, Noll and Vo's FNV-1a. Order matters, and so does the sign of a zero.
class Hash {
public:
    template <class... Values>
    void add(const Values&... values) {
        (mix(values), ...);
    }
    std::uint64_t value() const { return state_; }

private:
    void mix(std::uint64_t number) {
        for (int i = 0; i < 8; ++i, number >>= 8U) state_ = (state_ ^ (number & 0xffU)) * 0x100000001b3U;
    }
    template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
    void mix(Whole number) { mix(static_cast<std::uint64_t>(number)); }
    void mix(float number) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &number, sizeof bits);
        mix(bits);
    }

    void mix(Vec2 v) { add(v.x, v.y); }
    void mix(const Segment& segment) { add(segment.a, segment.b); }
    void mix(const Circle& circle) { add(circle.center, circle.radius); }
    void mix(const AABB& box) { add(box.min, box.max); }
    void mix(const OBB& box) { add(box.center, box.half, box.angle); }
    void mix(const Capsule& capsule) { add(capsule.a, capsule.b, capsule.radius); }
    void mix(const Polygon& polygon) { mix(polygon.points); }
    void mix(const Region& region) { add(region.outline, region.holes); }
    void mix(const ConvexPolygon& polygon) {
        add(polygon.size(), polygon.radius());
        for (const Vec2 corner : corners(polygon)) mix(corner);
    }
    void mix(const Shape& shape) {
        mix(shape.index());
        std::visit([&](const auto& alternative) { this->mix(alternative); }, shape);
    }

    void mix(const Problem& problem) { add(problem.fault, problem.at, problem.other); }
    void mix(const ContactPoint& contact) { add(contact.point, contact.depth, contact.feature); }
    void mix(const Manifold& hit) { add(hit.normal, hit.depth, firstOf(hit.points, hit.count)); }
    void mix(const Collision& hit) { add(hit.id, hit.partA, hit.partB, hit.manifold); }
    void mix(const RayHit& hit) { add(hit.t, hit.point, hit.normal, hit.startedInside); }
    void mix(const WorldRayHit& hit) { add(hit.t, hit.id, hit.point, hit.normal, hit.startedInside); }
    void mix(const CastHit& hit) { add(hit.t, hit.normal, firstOf(hit.points, hit.count), hit.startedInside); }
    void mix(const CastContact& hit) { add(hit.t, hit.id, hit.point, hit.normal, hit.startedInside); }
    void mix(const Nearest& nearest) { add(nearest.id, nearest.point, nearest.distance); }
    void mix(const SlideContact& contact) { add(contact.id, contact.point, contact.normal); }
    void mix(const Slide& slide) { add(slide.moved, firstOf(slide.contacts, slide.count), slide.ground, slide.stuck); }

    template <class T>
    void mix(const std::optional<T>& value) {
        mix(value.has_value());
        if (value) mix(*value);
    }
    template <class T>
    void mix(const Result<T>& result) {
        if (result) mix(*result);
        else mix(result.error());
    }
    template <class Range, class = typename Range::iterator>
    void mix(const Range& range) {
        mix(range.size());
        for (const auto& item : range) mix(item);
    }

    template <class T, std::size_t N>
    static std::span<const T> firstOf(const std::array<T, N>& items, int count) {
        return {items.data(), static_cast<std::size_t>(count)};
    }

    std::uint64_t state_ = 0xcbf29ce484222325U;
};

/// A hash for each kind of query, so that a difference says where it is.
class Hashes {
public:
    Hash& operator[](const char* kind) { return hashes_[kind]; }

    void print() const {
        Hash whole;
        for (const auto& [kind, hash] : hashes_) {
            printLine(hash, kind.c_str());
            whole.add(hash.value());
        }
        printLine(whole, "everything");
    }

private:
    static void printLine(const Hash& hash, const char* name) {
        std::printf("%08x%08x %s\n", static_cast<unsigned>(hash.value() >> 32U), static_cast<unsigned>(hash.value()),
                    name);
    }

    std::map<std::string, Hash> hashes_;
};

}  // namespace flatland::test
