// Shapes from a fuzzer's bytes, laid out so that changing one byte changes one number.
#pragma once

#include "../query/laws.hpp"
#include "../support/assertion.hpp"
#include "../support/shapes.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

namespace flatland::test {

/// The first byte chooses between raw float bits and valid shapes on a grid. Past the end, all bytes are zero.
class OperandReader {
public:
    explicit OperandReader(std::span<const std::uint8_t> bytes) : bytes_(bytes), mode_(below(4)) {}

    bool isRaw() const { return mode_ == 0; }
    /// The last grid is in tenths, which floats cannot hold, so rounding decides what touches.
    Rigour rigour() const { return mode_ == 3 ? Rigour::strict : Rigour::grid; }

    unsigned below(unsigned count) { return next_ < bytes_.size() ? bytes_[next_++] % count : 0; }

    float number() {
        if (isRaw() && below(2) == 0) {
            std::uint32_t bits = 0;
            for (int i = 0; i < 4; ++i) bits = bits << 8U | below(256);
            return floatWithBits(bits);
        }
        const unsigned reach = mode_ == 2 ? 8 : 3;
        const float whole = static_cast<float>(below(2 * reach + 1)) - static_cast<float>(reach);
        return mode_ == 3 ? whole * 0.1F : whole;
    }
    float size() { return isRaw() ? number() : std::abs(number()); }
    Vec2 point() { return {number(), number()}; }

    Shape shape() {
        switch (below(8)) {
        case 0: return Segment{point(), point()};
        case 1: return Circle{point(), size()};
        case 2: {
            const AABB box{point(), point()};
            return isRaw() ? box : boxFromCorners(box.min, box.max);
        }
        case 3: return OBB{point(), {size(), size()}, number() * 0.78539816F};
        case 4: return Capsule{point(), point(), size()};
        case 5: return prepared();
        case 6: return wrapped(outline(16).points);
        default: return outline(isRaw() ? 40 : 12);
        }
    }
    Operand operand() { return below(8) == 0 ? Operand(point()) : Operand(shape()); }

private:
    Polygon outline(unsigned most) {
        Polygon polygon{std::vector<Vec2>(1 + below(most))};
        for (Vec2& corner : polygon.points) corner = point();
        return polygon;
    }

    ConvexPolygon prepared() {
        const Polygon points = outline(8);
        const Result<ConvexPolygon> made = makeConvex(below(2) == 0 ? wrapped(points.points) : points, size());
        ConvexPolygon polygon = made ? *made : ConvexPolygon{};
        // Bad numbers only get into a ConvexPolygon by way of arithmetic.
        if (isRaw()) assertionFrom([&] { return polygon = transformed(polygon, Transform{point(), point()}); });
        return polygon;
    }

    std::span<const std::uint8_t> bytes_;
    std::size_t next_ = 0;
    unsigned mode_;
};

inline void stopIfBroken(const std::string& laws) {
    if (laws.empty()) return;
    std::fprintf(stderr, "Broken: %s\n", laws.c_str());
    std::abort();
}

}  // namespace flatland::test
