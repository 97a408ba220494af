// The contacts of one move.
#pragma once

#include "../base/config.hpp"
#include "../base/function_ref.hpp"
#include "../base/span.hpp"
#include "../math/vec2d.hpp"
#include "../shapes/primitives.hpp"
#include "slide.hpp"

#include <array>
#include <cstddef>

namespace flatland::detail {

/// As many contacts as a Slide holds, with one for each shape and normal.
class ContactList {
public:
    // A move makes and copies many lists, and most hold one contact or none. So the unused room is never written.
    ContactList() {}
    ContactList(const ContactList& other) { *this = other; }
    ContactList& operator=(const ContactList& other) {
        count_ = other.count_;
        for (std::size_t i = 0; i < count_; ++i) {
            contacts_[i] = other.contacts_[i];
            stretches_[i] = other.stretches_[i];
        }
        return *this;
    }
    ~ContactList() = default;

    Span<const SlideContact> all() const { return {contacts_.data(), count_}; }
    bool empty() const { return count_ == 0; }

    bool hasNormal(Vec2 normal) const {
        bool found = false;
        for (const SlideContact& contact : all()) found = found || contact.normal == normal;
        return found;
    }

    /// The least dot(point, axis), with both ends of each flat contact.
    double leastAlong(Vec2d axis) const {
        double least = doubleInfinity;
        for (std::size_t i = 0; i < count_; ++i)
            for (const Vec2 end : {stretches_[i].a, stretches_[i].b}) least = minOf(dot(widen(end), axis), least);
        return least;
    }

    void append(const SlideContact& contact) {
        if (find(contact) == count_) insert(contact, count_);
    }
    void append(const ContactList& more) {
        for (const SlideContact& contact : more.all()) append(contact);
    }

    /// By id, so that the list does not depend on the order in which a search came upon them. The ends of a flat
    /// contact become its middle.
    void merge(const SlideContact& contact) {
        if (const std::size_t known = find(contact); known < count_) {
            Segment& stretch = stretches_[known];
            if (comesBefore(contact.point, stretch.a)) stretch.a = contact.point;
            if (comesBefore(stretch.b, contact.point)) stretch.b = contact.point;
            contacts_[known].point = pointAt(stretch, 0.5F);
            return;
        }
        std::size_t at = 0;
        while (at < count_ && contacts_[at].id <= contact.id) ++at;
        insert(contact, at);
    }

    /// A mover that bridges a gap in one member touches nothing at its middle. Such a contact goes to an end instead.
    void keepOutOf(FunctionRef<bool(Vec2)> isInGap) {
        for (std::size_t i = 0; i < count_; ++i)
            if (stretches_[i].a != stretches_[i].b && isInGap(contacts_[i].point)) contacts_[i].point = stretches_[i].a;
    }

private:
    static constexpr std::size_t capacity = std::tuple_size_v<decltype(Slide::contacts)>;

    /// count_ if there is none.
    std::size_t find(const SlideContact& like) const {
        std::size_t i = 0;
        while (i < count_ && !(contacts_[i].id == like.id && contacts_[i].normal == like.normal)) ++i;
        return i;
    }

    FLATLAND_NOINLINE void insert(const SlideContact& contact, std::size_t at) {
        const auto move = [this](std::size_t from, std::size_t to) {
            contacts_[to] = contacts_[from];
            stretches_[to] = stretches_[from];
        };
        for (std::size_t i = count_++; i > at; --i) move(i - 1, i);
        contacts_[at] = contact;
        stretches_[at] = {contact.point, contact.point};
        if (count_ <= capacity) return;
        for (std::size_t i = leastNeeded(); i < capacity; ++i) move(i + 1, i);
        count_ = capacity;
    }

    /// The last contact that only repeats a normal, or else the first of all.
    std::size_t leastNeeded() const {
        for (std::size_t i = count_ - 1; i > 0; --i)
            for (std::size_t earlier = 0; earlier < i; ++earlier)
                if (contacts_[earlier].normal == contacts_[i].normal) return i;
        return 0;
    }

    std::array<SlideContact, capacity + 1> contacts_;
    std::array<Segment, capacity + 1> stretches_;  // the ends of each
    std::size_t count_ = 0;
};

/// Of the contacts whose normals pass a test, the one that faces `heading` most squarely; the first, if several do.
template <class Test>
std::optional<SlideContact> squarestAmong(const ContactList& contacts, Vec2 heading, Test counts) {
    std::optional<SlideContact> best;
    for (const SlideContact& contact : contacts.all())
        if (counts(contact.normal) && (!best || dot(contact.normal, heading) < dot(best->normal, heading)))
            best = contact;
    return best;
}

inline std::optional<SlideContact> squarestAmong(const ContactList& contacts, Vec2 heading) {
    return squarestAmong(contacts, heading, [](Vec2 /*normal*/) { return true; });
}

}  // namespace flatland::detail
