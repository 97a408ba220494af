// The contacts of one move.
#pragma once

#include "../base/config.hpp"
#include "../base/span.hpp"
#include "slide.hpp"

#include <array>
#include <cstddef>

namespace flatland::detail {

/// As many contacts as a Slide holds, with one for each shape and normal.
class ContactList {
public:
    Span<const SlideContact> all() const { return {contacts_.data(), count_}; }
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
        for (SlideContact& contact : Span<SlideContact>(contacts_.data(), count_))
            if (contact.id == like.id && contact.normal == like.normal) return &contact;
        return nullptr;
    }

    FLATLAND_NOINLINE void insert(const SlideContact& contact, std::size_t at) {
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

}  // namespace flatland::detail
