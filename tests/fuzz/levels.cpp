// A TileGrid between edits, and a Compound. Valid ones must answer as a loop over their parts does; with raw float bits
// they need only come to an end.
#include "../level/ask_all.hpp"
#include "../level/laws.hpp"
#include "operands.hpp"

namespace flatland::test {
namespace {

Stage readCompound(OperandReader& read) {
    std::vector<Shape> shapes(1 + read.below(5));
    for (Shape& shape : shapes) shape = read.shape();
    const Polygon* const outline = std::get_if<Polygon>(&shapes.back());
    if (outline != nullptr && read.below(2) == 0) {
        if (const Polyline line{outline->points}; read.below(2) == 0 && !isDegenerate(*outline) && makeCompound(line))
            return stageOf(line);
        Region region{scaled(*outline, 4), {}};
        if (const Polygon* hole = std::get_if<Polygon>(&shapes.front())) region.holes.push_back(*hole);
        if (makeCompound(region)) return stageOf(std::vector{region});
    }
    return stageOfShapes(makeCompound(shapes) ? shapes : std::vector<Shape>{});
}

void run(OperandReader& read, std::size_t steps) {
    const Vec2 origin = read.point(), cellSize{read.size(), read.size()};
    const int columns = 1 + static_cast<int>(read.below(9)), rows = 1 + static_cast<int>(read.below(6));
    if (!makeTileGrid(origin, cellSize, columns, rows)) return;
    GridStage grid(origin, cellSize, columns, rows);
    const Stage compound = readCompound(read);

    for (std::size_t step = 0; step < steps; ++step) {
        for (unsigned edits = read.below(8); edits > 0; --edits) {
            const Cell cell{static_cast<int>(read.below(9)) % columns, static_cast<int>(read.below(6)) % rows};
            grid.set(cell, static_cast<std::uint8_t>(read.below(10)));
        }
        const Shape shape = read.shape();
        const Vec2 from = read.point(), motion = read.point();
        const Compound& still = std::get<Compound>(compound.level);
        AskAll ask(grid.grid(), read.isRaw() ? transformed(still, {from, motion}) : still);
        const Polygon* const outline = std::get_if<Polygon>(&shape);
        if (read.isRaw() || outline == nullptr || isConvex(*outline))
            ask.about(shape, {from, read.isRaw() ? motion : motion.normalized()}, motion, read.size());
        if (read.isRaw()) continue;
        stopIfBroken(StageLaws(grid).ofShape(shape) + StageLaws(compound).ofShape(shape));
        stopIfBroken(StageLaws(grid).ofOther(compound));
    }
}

}  // namespace
}  // namespace flatland::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    flatland::test::OperandReader read({data, size});
    const std::size_t steps = 1 + size / 64 % 4;
    if (read.isRaw()) flatland::test::assertionFrom([&] { flatland::test::run(read, steps); });
    else flatland::test::run(read, steps);
    return 0;
}
