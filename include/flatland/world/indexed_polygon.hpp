// A Polygon as a World keeps it: if it is large, with a BVH over its edges. Setting it only notes the change, and the
// first query that comes near builds the BVH, which takes less time than a scan of the edges would.
#pragma once

#include "../base/list.hpp"
#include "../base/staleness.hpp"
#include "../composite/outline.hpp"

namespace flatland::detail {

/// Const calls are safe from many threads at once, and allocate nothing.
template <class = void>
class IndexedPolygon {
public:
    IndexedPolygon() = default;
    IndexedPolygon(const IndexedPolygon& other) { set(other.polygon_); }
    IndexedPolygon& operator=(const IndexedPolygon& other) {
        set(other.polygon_);
        return *this;
    }
    ~IndexedPolygon() = default;

    const Polygon& polygon() const { return polygon_; }
    bool isLarge() const { return polygon_.points.size() > mostPointsToScan; }

    /// Returns the copy that it keeps, whose points may be moved until the next query.
    Polygon& set(const Polygon& polygon) {
        const std::size_t count = polygon.points.size();
        if (count > mostPointsToScan && StaticBvh::nodesFor(count) > nodes_.size())
            nodes_.resize(StaticBvh::nodesFor(count));
        staleness_.setStale(true);
        polygon_ = polygon;
        return polygon_;
    }

    // These are for a large one.

    bool isConcave() const {
        catchUp();
        return isConcave_;
    }
    Outline<> outline(Id id) const {
        catchUp();
        return {{id}, polygon_.points, edges_};
    }

private:
    void catchUp() const {
        if (staleness_.isStale()) buildOnce();
    }

    FLATLAND_NOINLINE void buildOnce() const {
        staleness_.endBy([this] {
            edges_ = StaticBvh(nodes_, polygon_.points.size(), EdgeBoxes{polygon_.points});
            isConcave_ = !isConvexRing(polygon_.points);
        });
    }

    Polygon polygon_;
    mutable List<BvhNode> nodes_;
    mutable StaticBvh edges_;
    mutable bool isConcave_ = false;
    mutable Staleness staleness_;
};

}  // namespace flatland::detail
