// A World's shapes and levels, by id.
#pragma once

#include "../base/id.hpp"
#include "../base/list.hpp"
#include "../base/prefetch.hpp"
#include "../shapes/bounds.hpp"
#include "../shapes/packed_shape.hpp"
#include "../shapes/transformed.hpp"
#include "indexed_polygon.hpp"
#include "kept_level.hpp"
#include "vacant_ids.hpp"

#include <array>
#include <utility>
#include <vector>

namespace flatland::detail {

/// Values by number, in blocks so that growing copies none. One that is released keeps its memory for the next to be
/// taken.
template <class T>
class Pool {
public:
    T& operator[](std::uint32_t i) { return blocks_[i / blockSize][i % blockSize]; }
    const T& operator[](std::uint32_t i) const { return blocks_[i / blockSize][i % blockSize]; }

    bool empty() const { return used_ == 0; }

    FLATLAND_INLINE std::uint32_t take() {
        if (used_ == numbers_.size()) addBlock();
        return numbers_[used_++];
    }
    void release(std::uint32_t i) { numbers_[--used_] = i; }

private:
    static constexpr std::uint32_t blockSize = 32;

    FLATLAND_NOINLINE void addBlock() {
        blocks_.emplace_back(blockSize);
        numbers_.resize(used_ + blockSize);
        for (std::uint32_t i = used_; i < used_ + blockSize; ++i) numbers_[i] = i;
    }

    std::vector<std::vector<T>> blocks_;
    List<std::uint32_t> numbers_;  // from used_ on, those that are free
    std::uint32_t used_ = 0;
};

template <class = void>
class ShapeStore {
public:
    ShapeStore() = default;
    ShapeStore(const ShapeStore&) = default;
    ShapeStore(ShapeStore&& other) noexcept : data_(std::exchange(other.data_, {})) {}
    ShapeStore& operator=(const ShapeStore&) = default;
    ShapeStore& operator=(ShapeStore&& other) noexcept {
        data_ = std::exchange(other.data_, {});
        return *this;
    }
    ~ShapeStore() = default;

    std::size_t size() const { return data_.size; }
    bool has(Id id) const { return id < data_.entries.size() && data_.entries[id].kind != vacant; }
    bool hasLevels() const { return !data_.levels.empty(); }
    bool hasOutlines() const { return !data_.polygons.empty() || data_.levelsWithOutlines > 0; }
    /// A level counts as a Polygon.
    std::uint32_t kindOf(Id id) const { return minOf(data_.entries[id].kind, kindIndex<Polygon>); }
    FLATLAND_INLINE void prefetchEntry(Id id) const { prefetch(data_.entries.data(), id); }
    FLATLAND_INLINE void prefetchCorners(Id id) const {
        const Entry& entry = data_.entries[id];
        if (entry.kind == kindIndex<ConvexPolygon>) prefetch(&data_.convexPolygons[entry.number], 0);
    }

    /// No id from this one up has been used.
    Id idCount() const { return static_cast<Id>(data_.entries.size()); }
    FLATLAND_INLINE Id lowestFreeId() const { return data_.size == idCount() ? idCount() : data_.vacantIds.lowest(); }

    /// The id must be free. It holds a point until it is set.
    FLATLAND_INLINE void add(Id id) {
        data_.vacantIds.makeRoom(std::size_t{id} + 1);
        if (id == idCount()) data_.entries.resizeForOverwrite(std::size_t{id} + 1);
        else fillVacancy(id);
        // In place: copying an entry that was just written would stall.
        data_.entries[id].store(Segment{});
        data_.entries[id].kind = kindIndex<Segment>;
        ++data_.size;
    }

    void remove(Id id) {
        Entry& entry = data_.entries[id];
        release(entry);
        entry.kind = vacant;
        data_.vacantIds.insert(id);
        --data_.size;
    }

    /// Keeps its memory.
    void clear() {
        for (const Entry& entry : data_.entries) release(entry);
        data_.entries.clear();
        data_.vacantIds.clear();
        data_.size = 0;
    }

    /// Returns the copy that it keeps.
    template <class Kind>
    FLATLAND_INLINE Kind& set(Id id, const Kind& shape) {
        Entry& entry = data_.entries[id];
        if (entry.kind != kindIndex<Kind>) [[unlikely]] {
            if (entry.kind >= kindIndex<ConvexPolygon>) release(entry);
            if constexpr (std::same_as<Kind, ConvexPolygon>) entry.number = data_.convexPolygons.take();
            if constexpr (std::same_as<Kind, Polygon>) entry.number = data_.polygons.take();
            entry.kind = kindIndex<Kind>;
        }
        if constexpr (std::same_as<Kind, ConvexPolygon>) return data_.convexPolygons[entry.number] = shape;
        else if constexpr (std::same_as<Kind, Polygon>) return data_.polygons[entry.number].set(shape);
        else return entry.store(shape);
    }

    /// `solid` is what levelOf made of it.
    template <AnyLevel L>
    void setLevel(Id id, L& level, const Level& solid) {
        Entry& entry = data_.entries[id];
        const std::uint32_t number = data_.levels.take();
        release(entry);
        entry.kind = levelKind;
        entry.number = number;
        KeptLevel& kept = data_.levels[number];
        if constexpr (std::same_as<L, TileGrid>) kept.grid = std::move(level);
        else kept.compound = std::move(level);
        kept.isGrid = std::same_as<L, TileGrid>;
        kept.level = solid;
        data_.levelsWithOutlines += solid.hasOutlines() ? 1U : 0U;
    }

    /// Null unless the member is a Compound or a TileGrid.
    FLATLAND_INLINE const KeptLevel* level(Id id) const {
        const Entry& entry = data_.entries[id];
        return entry.kind == levelKind ? &data_.levels[entry.number] : nullptr;
    }
    /// The member must be one.
    TileGrid& grid(Id id) { return data_.levels[data_.entries[id].number].grid; }

    /// Null unless the shape is a Polygon with enough points to have its edges indexed.
    FLATLAND_INLINE const IndexedPolygon<>* largePolygon(Id id) const {
        const Entry& entry = data_.entries[id];
        const bool isLarge = entry.kind == kindIndex<Polygon> && data_.polygons[entry.number].isLarge();
        return isLarge ? &data_.polygons[entry.number] : nullptr;
    }

    /// Calls `use` with the shape as its own type. A level reads as an empty Polygon.
    template <class Use>
    FLATLAND_INLINE auto with(Id id, Use&& use) const {
        const Entry& entry = data_.entries[id];
        return entry.with(data_.convexPolygons, use, [&]() FLATLAND_INLINE_LAMBDA {
            return use(entry.kind == levelKind ? noPolygon() : data_.polygons[entry.number].polygon());
        });
    }

    FLATLAND_INLINE ShapeRef refTo(Id id) const {
        return with(id, [](const auto& shape) FLATLAND_INLINE_LAMBDA { return ShapeRef(shape); });
    }

private:
    static constexpr std::uint32_t vacant = kindCount, levelKind = kindCount + 1;

    using Entry = PackedShape;  // its number is in a pool

    // Together, so that moving leaves all of them empty.
    struct Data {
        List<Entry> entries;
        Pool<ConvexPolygon> convexPolygons;
        Pool<IndexedPolygon<>> polygons;
        Pool<KeptLevel> levels;
        std::size_t levelsWithOutlines = 0;
        VacantIds<> vacantIds;
        std::size_t size = 0;
    };

    /// Any ids that it passes over are vacant.
    FLATLAND_NOINLINE void fillVacancy(Id id) {
        if (const Id firstNew = idCount(); id > firstNew) {
            Entry none;
            none.kind = vacant;
            data_.entries.resize(std::size_t{id} + 1, none);
            for (Id passed = firstNew; passed < id; ++passed) data_.vacantIds.insert(passed);
        }
        data_.vacantIds.erase(id);
    }

    FLATLAND_NOINLINE void release(const Entry& entry) {
        if (entry.kind == kindIndex<ConvexPolygon>) data_.convexPolygons.release(entry.number);
        if (entry.kind == kindIndex<Polygon>) data_.polygons.release(entry.number);
        if (entry.kind == levelKind) releaseLevel(entry.number);
    }

    /// It may be large, so its memory goes back at once.
    FLATLAND_COLD void releaseLevel(std::uint32_t number) {
        KeptLevel& kept = data_.levels[number];
        data_.levelsWithOutlines -= kept.level.hasOutlines() ? 1U : 0U;
        if (kept.isGrid) kept.grid = {};
        else kept.compound = {};
        data_.levels.release(number);
    }

    Data data_;
};

/// Whether all of a shape's numbers are finite.
template <class Kind>
FLATLAND_INLINE bool hasFiniteNumbers(const Kind& shape) {
    const auto finite = [](Float4 numbers) FLATLAND_INLINE_LAMBDA { return absOf(numbers) <= FLT_MAX; };
    if constexpr (std::same_as<Kind, Segment>) return finite({shape.a, shape.b}).all();
    else if constexpr (std::same_as<Kind, Circle>)
        return (finite({shape.center, shape.center}) & finite(shape.radius)).all();
    else if constexpr (std::same_as<Kind, AABB>) return finite({shape.min, shape.max}).all();
    else if constexpr (std::same_as<Kind, OBB>) return (finite({shape.center, shape.half}) & finite(shape.angle)).all();
    else if constexpr (std::same_as<Kind, Capsule>) return (finite({shape.a, shape.b}) & finite(shape.radius)).all();
    else if constexpr (std::same_as<Kind, Polygon>) return firstNotFinite(shape.points) == shape.points.size();
    else {
        const Points8 all = ConvexAccess::corners(shape);
        return finite((all.x.low + all.x.high) + (all.y.low + all.y.high) + shape.radius()).all();
    }
}

}  // namespace flatland::detail
