// Terrain, a chain of edges or a concave body, as one immutable collider.
#pragma once

#include "../base/shared.hpp"
#include "../shapes/affine.hpp"
#include "../shapes/level_types.hpp"
#include "../shapes/preconditions.hpp"
#include "compound_data.hpp"

namespace flatland {
namespace detail {
struct CompoundAccess;
}

/// An immutable collider of many edges or shapes, indexed for fast queries. Make one with makeCompound. By default it
/// is empty, and touches nothing. Copies share its parts and their index, so a copy, translated and transformed take
/// the same short time whatever its size, and allocate nothing. Threads may copy and query it at once.
class Compound {
public:
    /// The number of parts. They are edges if it was made of outlines or a Polyline, and else shapes.
    template <class T = void>
    std::size_t size() const {
        const detail::CompoundData<T>* data = data_.get();
        return data != nullptr ? data->partCount : 0;
    }

private:
    friend struct detail::CompoundAccess;

    detail::Shared<detail::CompoundData<>> data_;
    detail::Affine place_;
};

namespace detail {

/// The library's way in to a Compound.
struct CompoundAccess {
    template <class T>
    static Compound of(CompoundData<T>&& data) {
        Compound compound;
        compound.data_ = Shared<CompoundData<T>>(std::move(data));
        return compound;
    }

    /// Null in a Compound that was default-constructed or moved from.
    static const CompoundData<>* data(const Compound& compound) { return compound.data_.get(); }
    /// Null if it is where it was made.
    static const Affine* place(const Compound& compound) {
        return compound.place_ == Affine{} ? nullptr : &compound.place_;
    }

    template <std::same_as<Compound> C>
    static C moved(C compound, Transform transform) {
        compound.place_ = compound.place_.then(transform);
        return compound;
    }
};

}  // namespace detail

/// The Compound moved by the vector `by`, in constant time.
template <std::same_as<Compound> C>
Compound translated(const C& compound, Vec2 by) {
    return detail::CompoundAccess::moved(compound, {by});
}

/// The Compound rotated about the origin and then moved, in constant time. Its parts are kept as they were made and
/// rounded once for each query, so it never warps, however often it is moved.
template <std::same_as<Compound> C>
Compound transformed(const C& compound, Transform transform) {
    detail::expectUnitAxis(transform);
    return detail::CompoundAccess::moved(compound, transform);
}

}  // namespace flatland
