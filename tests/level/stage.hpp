// A Compound or a TileGrid beside the same things as plain shapes, for a loop to go over.
#pragma once

#include "../support/print.hpp"
#include "../support/shapes.hpp"

#include <flatland/flatland.hpp>

#include <string>
#include <variant>
#include <vector>

namespace flatland::test {

struct Stage {
    std::variant<Compound, TileGrid> level;
    std::vector<Shape> parts;   // by number. Where there is none, an empty Polygon
    std::vector<Shape> filled;  // the solid, if its parts are only edges
    bool isExact = true;        // the plain shapes have the very same bits

    const std::vector<Shape>& solid() const { return filled.empty() ? parts : filled; }
};

inline bool isNothing(const Shape& shape) { return shape == Shape(Polygon{}); }

inline std::string text(const Stage& stage) {
    std::string list = stage.level.index() == 0 ? "\n  in a Compound of" : "\n  in a TileGrid of";
    for (std::size_t i = 0; i < stage.parts.size(); ++i)
        if (!isNothing(stage.parts[i])) list += " " + std::to_string(i) + ": " + text(stage.parts[i]);
    return list;
}

/// By tile. The last two are round.
inline std::vector<Shape> tileShapes() {
    return {Polygon{},
            AABB{{0, 0}, {1, 1}},
            Polygon{{{0, 0}, {1, 0}, {1, 1}}},
            Polygon{{{0, 0}, {0, 1}, {1, 0.5F}, {1, 0}}},
            AABB{{0, 0}, {1, 0.5F}},
            Polygon{{{0, 0}, {1, 0}, {1, 0.5F}, {0.5F, 0.5F}, {0.5F, 1}, {0, 1}}},
            Segment{{0, 1}, {1, 1}},
            Circle{{0.5F, 0.5F}, 0.5F},
            Capsule{{0.25F, 0.25F}, {0.75F, 0.25F}, 0.25F}};
}

inline Shape stretchedInto(const AABB& cell, const Shape& tile, float cellSize) {
    const auto along = [](float low, float high, float share) {
        return static_cast<float>(double{low} + (double{high} - double{low}) * double{share});
    };
    const auto place = [&](Vec2 p) {
        return Vec2{along(cell.min.x, cell.max.x, p.x), along(cell.min.y, cell.max.y, p.y)};
    };
    if (const auto* box = std::get_if<AABB>(&tile)) return AABB{place(box->min), place(box->max)};
    if (const auto* line = std::get_if<Segment>(&tile)) return Segment{place(line->a), place(line->b)};
    if (const auto* ball = std::get_if<Circle>(&tile)) return Circle{place(ball->center), ball->radius * cellSize};
    if (const auto* pill = std::get_if<Capsule>(&tile))
        return Capsule{place(pill->a), place(pill->b), pill->radius * cellSize};
    Polygon outline = std::get<Polygon>(tile);
    for (Vec2& point : outline.points) point = place(point);
    return outline;
}

/// With every cell empty, and tileShapes defined as far as the cells allow.
class GridStage : public Stage {
public:
    GridStage(Vec2 origin, Vec2 cellSize, int columns, int rows) : cellSize_(cellSize.x), shapes_(tileShapes()) {
        level = *makeTileGrid(origin, cellSize, columns, rows);
        parts.assign(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows), Polygon{});
        if (cellSize.x != cellSize.y) shapes_.resize(shapes_.size() - 2);
        for (std::size_t tile = 2; tile < shapes_.size(); ++tile)
            grid().define(static_cast<std::uint8_t>(tile), shapes_[tile]);
    }

    TileGrid& grid() { return std::get<TileGrid>(level); }

    /// A tile past those that are defined is empty.
    void set(Cell cell, std::uint8_t tile) {
        grid().set(cell, tile);
        const Shape& shape = shapes_[tile < shapes_.size() ? tile : 0];
        const int part = cell.row * grid().columns() + cell.column;
        parts[static_cast<std::size_t>(part)] = stretchedInto(grid().boundsOf(cell), shape, cellSize_);
        isExact = isExact && (tile < 7 || tile >= shapes_.size());  // a radius goes by the cell as it was rounded
    }

    /// `mostTile` is 1 for full tiles alone.
    void editAtRandom(Random& random, int mostTile) {
        const Cell cell{random.whole(0, grid().columns() - 1), random.whole(0, grid().rows() - 1)};
        set(cell, static_cast<std::uint8_t>(random.oneIn(2) ? 1 : random.whole(0, mostTile)));
    }

private:
    float cellSize_;
    std::vector<Shape> shapes_;
};

inline Stage stageOfShapes(std::vector<Shape> shapes) { return {*makeCompound(shapes), std::move(shapes), {}}; }

inline Stage stageOf(const Polyline& line) {
    Stage stage{*makeCompound(line), {}, {}};
    for (std::size_t i = 0; i + 1 < line.points.size(); ++i) {
        const Segment edge{line.points[i], line.points[i + 1]};
        stage.parts.push_back(edge.a == edge.b ? Shape(Polygon{}) : edge);
    }
    return stage;
}

inline Stage stageOf(const std::vector<Region>& regions) {
    Stage stage{*makeCompound(regions), {}, {}};
    const auto addEdges = [&](const Polygon& ring) {
        for (const Segment edge : edges(ring)) stage.parts.push_back(edge.a == edge.b ? Shape(Polygon{}) : edge);
    };
    for (const Region& region : regions) {
        addEdges(region.outline);
        for (const Polygon& hole : region.holes) addEdges(hole);
        for (const ConvexPolygon& piece : *decompose(region.outline, region.holes)) stage.filled.emplace_back(piece);
    }
    return stage;
}

inline Stage transformed(Stage stage, Transform transform) {
    stage.level = transformed(std::get<Compound>(stage.level), transform);
    for (std::vector<Shape>* shapes : {&stage.parts, &stage.filled})
        for (Shape& shape : *shapes) shape = transformed(shape, transform);
    stage.isExact = false;
    return stage;
}

}  // namespace flatland::test
