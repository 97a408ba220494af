// pushOut in random levels, against a search for a shorter way out.
#include "levels.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <optional>

namespace flatland::test {
namespace {

/// Looks for a move of at most `limit` that leaves a mover clear of the level.
struct ExitSearch {
    const Level& level;
    const Figure& mover;
    double limit;

    /// Quarters a square of moves. A gap changes no faster than the move, which rules out most squares early.
    std::optional<Point> inSquare(Point center, double half) const {
        const double reach = half * std::sqrt(2.0);
        if (center.length() - reach > limit) return std::nullopt;
        const double gap = level.surface.gapTo(moved(mover, center), -reach);
        // Clear of the mover's tolerance and of the level's own rounding.
        if (gap > 2 * level.tolerance && center.length() <= limit) return center;
        if (gap < -reach || half < 1.0 / 64) return std::nullopt;
        for (const Point way : {Point{-1, -1}, Point{1, -1}, Point{-1, 1}, Point{1, 1}})
            if (const std::optional<Point> exit = inSquare(center + way * (half / 2), half / 2)) return exit;
        return std::nullopt;
    }

    /// Finds the places where a mover with width just fits, which have no area.
    std::optional<Point> onGrid() const {
        const int steps = static_cast<int>(2 * limit);
        for (int x = -steps; x <= steps; ++x) {
            for (int y = -steps; y <= steps; ++y) {
                const Point move{x / 2.0, y / 2.0};
                if (move.length() <= limit && level.surface.gapTo(moved(mover, move), 0) >= 0) return move;
            }
        }
        return std::nullopt;
    }
};

void checkShortest(const Level& level, const Shape& mover, Vec2 move, Verdict& verdict) {
    const Vec2 half = halfSize(boundsOf(mover));
    const double length = Point(move).length(), size = 2 * precise(std::max(half.x, half.y));
    const Figure figure = figureOf(mover);
    // The move and the exit may each be off by those two.
    const ExitSearch search{level, figure, std::max(std::min(length, size), length / 2) - 4 * level.tolerance};
    std::optional<Point> exit = search.inSquare({0, 0}, search.limit);
    if (!exit && level.placing == Placing::onGrid && hasWidth(figure)) exit = search.onGrid();
    if (!exit) return;
    if (exit->length() <= size) verdict.atMost(length, exit->length(), "the move is the shortest");
    else verdict.atMost(length, 2 * exit->length(), "a long move is at most twice the shortest");
}

std::string pushOutLaws(const Level& level, Random& random, Verdict& verdict) {
    const Shape mover = moverIn(level, random);
    const Figure figure = figureOf(mover);
    const Vec2 move = pushOut(mover, level.shapes);
    verdict.within((Point(level.world.pushOut(mover)) - move).length(), 0, "a World gives what a range gives");

    // A Segment can cross a wall at a joint, where the reference sees it only touch each half.
    const bool knowsTouching = level.placing == Placing::onGrid && (hasWidth(figure) || figure.ring.size() == 1);
    if (level.surface.depthOf(figure) <= (knowsTouching ? 1e-12 : -level.tolerance))
        verdict.expect(move == Vec2{0, 0}, "a mover that is free or touches stays");
    // One tolerance for the move, and one for the rounding of the level's corners.
    verdict.atMost(level.surface.depthOf(moved(figure, move)), 2 * level.tolerance, "the move frees the mover");

    if (move != Vec2{0, 0}) checkShortest(level, mover, move, verdict);
    const Shape freed = translated(mover, move);
    const auto* outline = std::get_if<Polygon>(&freed);
    if (outline == nullptr || isConvex(*outline)) {
        verdict.within(Point(pushOut(freed, level.shapes)).length(), 0, "a second pushOut finds it free");
        const std::optional<CastContact> hit = level.world.shapeCast(freed, random.direction());
        verdict.expect(!hit || !hit->startedInside, "a cast from there finds it free");
    }
    return verdict.passed() ? "" : "pushOut(" + text(mover) + ", level), which gave " + text(move);
}

TEST_CASE("in a level, pushOut keeps the laws" * doctest::test_suite("strict")) {
    for (const Placing placing : placings) CHECK_EQ(complaintsInLevels(placing, 6, pushOutLaws), "");
}

}  // namespace
}  // namespace flatland::test
