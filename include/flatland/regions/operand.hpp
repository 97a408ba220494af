// One side of an operation on regions: a shape, a Region, or a range of either, in a form that has no type of the
// caller's.
#pragma once

#include "../outline/overlay/overlay.hpp"
#include "../shapes/bounds.hpp"
#include "../shapes/corners.hpp"

#include <initializer_list>
#include <type_traits>
#include <vector>

namespace flatland {

/// Separate areas, each of which may have holes.
using Regions = std::vector<Region>;

/// Any shape, or a Region.
template <class T>
concept ShapeOrRegion = AnyShape<T> || std::same_as<T, Region>;

/// A shape, a Region, or a vector, array or span of either.
template <class X>
concept RegionOperand = ShapeOrRegion<X> || requires(const X& range) {
    std::size(range);
    requires ShapeOrRegion<std::remove_cvref_t<decltype(*std::data(range))>>;
};

namespace detail {

/// What an operand is if it is a list in braces.
using BracedShapes = std::initializer_list<Shape>;

/// A shape, or a Region as its outline and its holes. It is borrowed.
struct Figure {
    ShapeRef shape;
    Span<const Polygon> holes{};

    /// Null if it is of a kind that is always convex.
    const Polygon* outline() const { return kindIf<Polygon>(shape); }
    /// It must have an outline.
    Rings rings() const { return {outline()->points, holes}; }

    bool hasExactBounds() const { return outline() != nullptr || kindIf<AABB>(shape) != nullptr; }
    /// Round all of it as it will be drawn: with any hole that strays outside, and the bulge of a round outline.
    template <class = void>
    AABB bounds() const {
        AABB box = withKind(shape, []<class Kind>(const Kind& kind) {
            const AABB own = boundsOf(kind);
            if constexpr (OneOf<Kind, Circle, Capsule, ConvexPolygon>)
                return grownBox(own, cornerListOf(kind).radius * usualBulge + 2 * toleranceOf(own));
            else return own;
        });
        for (const Polygon& hole : holes) box = merged(box, boundsOf(hole));
        return box;
    }
};

/// It borrows what it is made from.
class Operand {
public:
    Operand() = default;

    template <RegionOperand X>
    explicit Operand(const X& figures) {
        if constexpr (ShapeOrRegion<X>) *this = Operand(&figures, 1, false);
        else *this = Operand(std::data(figures), std::size(figures), true);
    }

    std::size_t size() const { return size_; }
    Figure operator[](std::size_t i) const { return figureAt_(items_, i); }

    /// Each shape that is no Polygon counts as one.
    std::size_t pointCount() const {
        std::size_t count = 0;
        for (std::size_t i = 0; i < size_ && count <= maxOutlinePoints; ++i)
            count += (*this)[i].outline() != nullptr ? (*this)[i].rings().pointCount() : 1;
        return count;
    }

    /// Calls `use` with each figure's bounds. It stops at the first number that makes no sense, and gives its place as
    /// makeCompound would.
    template <class Use>
    Problem forEachBounds(Use use) const {
        for (std::size_t i = 0, firstPoint = 0; i < size_; ++i) {
            const Figure figure = (*this)[i];
            Problem own = withKind(figure.shape, [&]<class Kind>(const Kind& kind) {
                if constexpr (std::same_as<Kind, Polygon>) return finiteProblem(figure.rings());
                else return validate(kind);
            });
            const AABB box = own ? emptyBox : figure.bounds();
            if (figure.outline() == nullptr) own = firstOf(own, overflowProblem(box));
            if (own)
                return isRangeOfShapes_ ? problemAt(own.fault, i, own.at) : problemAt(own.fault, firstPoint + own.at);
            use(box);
            if (figure.outline() != nullptr) firstPoint += figure.rings().pointCount();
        }
        return {};
    }

private:
    /// A shape's own numbers may be finite while its corners are not.
    static Problem overflowProblem(const AABB& box) {
        return {isFinite(box.min) && isFinite(box.max) ? Fault::none : Fault::notFinite};
    }

    template <class Item>
    Operand(const Item* items, std::size_t size, bool isRange)
        : items_(items), size_(size), figureAt_(figureAt<Item>), isRangeOfShapes_(isRange && AnyShape<Item>) {}

    template <class Item>
    static Figure figureAt(const void* items, std::size_t i) {
        const Item& item = static_cast<const Item*>(items)[i];
        if constexpr (std::same_as<Item, Region>) return {item.outline, item.holes};
        else return {item};
    }

    const void* items_ = nullptr;
    std::size_t size_ = 0;
    Figure (*figureAt_)(const void*, std::size_t) = nullptr;
    bool isRangeOfShapes_ = false;
};

}  // namespace detail
}  // namespace flatland
