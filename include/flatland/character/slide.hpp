// What moveAndSlide is given, and what it gives back.
#pragma once

#include "../base/id.hpp"
#include "../math/tolerance.hpp"

#include <array>
#include <cstddef>
#include <optional>
#include <span>

namespace flatland {

struct SlideOptions {
    Filter filter = {};
    /// Any length will do. Zero is a view from above, and the options below are then ignored.
    Vec2 up = {0, 0};
    /// Ground is a surface whose normal is within this angle of `up`. Gravity does not slide the mover down it.
    float maxSlope = 0.8F;
    /// Shapes on these layers block only as ground, and never a mover that starts inside them.
    std::uint32_t oneWayLayers = 0;
    /// A mover that ends off the ground drops at most this far, and only if that finds ground. Give 0 for a jump.
    float snapDistance = 0;
};

/// The normal points out of the shape `id`, at the mover.
struct SlideContact {
    Id id;
    Vec2 point, normal;

    bool operator==(const SlideContact&) const = default;
};

struct Slide {
    Vec2 moved{0, 0};
    /// The first `count` contacts are what pushed or blocked the mover, in the order that it met them.
    int count = 0;
    std::array<SlideContact, 8> contacts{};
    /// What it stands on at the end.
    std::optional<SlideContact> ground{};
    /// It started inside something and could not be pushed out. It has not moved.
    bool stuck = false;
};

namespace detail {

/// The part of `v` that runs along a surface.
constexpr Vec2 alongSurface(Vec2 v, Vec2 normal) { return normal.perp() * flatland::dot(v, normal.perp()); }

/// `wish` if it pushes into none of the contacts. Otherwise the first `turn(wish, normal)`, at a contact that it does
/// push into, that goes no deeper than `slack` into any. If there is none it is wedged, and the answer is zero.
template <class Turn>
Vec2 deflected(Vec2 wish, std::span<const SlideContact> contacts, float slack, Turn turn) {
    bool blocked = false;
    for (const SlideContact& contact : contacts) {
        if (!(flatland::dot(wish, contact.normal) < 0)) continue;
        blocked = true;
        const Vec2 turned = turn(wish, contact.normal);
        const float least = -slack - 4 * roundoff * manhattan(turned);
        bool fits = turned != Vec2{0, 0};
        for (const SlideContact& other : contacts) fits = fits && flatland::dot(turned, other.normal) >= least;
        if (fits) return turned;
    }
    return blocked ? Vec2{0, 0} : wish;
}

/// As many contacts as a Slide holds, with one for each shape and normal.
class ContactList {
public:
    std::span<const SlideContact> all() const { return {contacts_.data(), count_}; }
    bool empty() const { return count_ == 0; }

    bool hasNormal(Vec2 normal) const {
        bool found = false;
        for (const SlideContact& contact : all()) found = found || contact.normal == normal;
        return found;
    }

    void append(const SlideContact& contact) {
        if (find(contact) == nullptr) insert(contact, count_);
    }
    void append(const ContactList& more) {
        for (const SlideContact& contact : more.all()) append(contact);
    }

    /// By id, so that the list does not depend on the order in which a search came upon them. The two ends of a flat
    /// contact become its middle.
    void merge(const SlideContact& contact) {
        if (SlideContact* otherEnd = find(contact)) {
            otherEnd->point = lerp(otherEnd->point, contact.point, 0.5F);
            return;
        }
        std::size_t at = 0;
        while (at < count_ && contacts_[at].id <= contact.id) ++at;
        insert(contact, at);
    }

private:
    static constexpr std::size_t capacity = std::tuple_size_v<decltype(Slide::contacts)>;

    SlideContact* find(const SlideContact& like) {
        for (SlideContact& contact : std::span(contacts_.data(), count_))
            if (contact.id == like.id && contact.normal == like.normal) return &contact;
        return nullptr;
    }

    void insert(const SlideContact& contact, std::size_t at) {
        for (std::size_t i = count_++; i > at; --i) contacts_[i] = contacts_[i - 1];
        contacts_[at] = contact;
        if (count_ <= capacity) return;
        for (std::size_t i = leastNeeded(); i < capacity; ++i) contacts_[i] = contacts_[i + 1];
        count_ = capacity;
    }

    /// The last contact that only repeats a normal, or else the first of all.
    std::size_t leastNeeded() const {
        for (std::size_t i = count_ - 1; i > 0; --i)
            for (std::size_t earlier = 0; earlier < i; ++earlier)
                if (contacts_[earlier].normal == contacts_[i].normal) return i;
        return 0;
    }

    std::array<SlideContact, capacity + 1> contacts_{};
    std::size_t count_ = 0;
};

}  // namespace detail

/// The nearest velocity that pushes into none of the slide's contacts: the same one if it leaves them all, and zero in
/// a corner. On a slope that turns a fall into a slide, so a character that has `ground` should drop its fall first.
inline Vec2 clipped(Vec2 velocity, const Slide& slide) {
    const int count = detail::clamped(slide.count, 0, static_cast<int>(slide.contacts.size()));
    return detail::deflected(velocity, {slide.contacts.data(), static_cast<std::size_t>(count)}, 0,
                             detail::alongSurface);
}

}  // namespace flatland
