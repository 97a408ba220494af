// Shapes and results as text. A shape prints as the C++ that makes it, so a puzzling case can be pasted into a test.
#pragma once

#include "../flatland.hpp"
#include "level_source.hpp"

#include <array>
#include <ios>
#include <locale>
#include <optional>
#include <ostream>
#include <sstream>
#include <string>
#include <vector>

namespace flatland {
namespace detail {

/// A stream whose numbers have a decimal point and no separators, whatever the program's locale.
inline std::stringstream plainStream() {
    std::stringstream stream;
    stream.imbue(std::locale::classic());
    return stream;
}

/// The fewest digits, from six up, that read back as the same float.
inline std::string exactText(float value) {
    // C libraries spell these in several ways.
    if (!isFinite(value)) {
        if (value > 0) return "INFINITY";
        return value < 0 ? "-INFINITY" : "NAN";
    }
    std::stringstream stream = plainStream();
    for (int digits = FLT_DIG;; ++digits) {
        stream.str("");
        stream.clear();
        stream.precision(digits);
        stream << value;
        float read = 0;
        if (digits == std::numeric_limits<float>::max_digits10 || (stream >> read && read == value))
            return stream.str();
    }
}

constexpr std::string_view nameOf(Fault fault) {
    switch (fault) {
    case Fault::none: return "none";
    case Fault::notFinite: return "notFinite";
    case Fault::negativeSize: return "negativeSize";
    case Fault::insideOut: return "insideOut";
    case Fault::notUnitLength: return "notUnitLength";
    case Fault::noArea: return "noArea";
    case Fault::notConvex: return "notConvex";
    case Fault::tooManyCorners: return "tooManyCorners";
    case Fault::edgesCross: return "edgesCross";
    case Fault::holeOutside: return "holeOutside";
    case Fault::tooLarge: return "tooLarge";
    }
    return "unknown";
}

/// The entries of a result's array that are in use.
template <class T, std::size_t Size>
std::span<const T> firstEntries(const std::array<T, Size>& entries, int count) {
    return {entries.data(), static_cast<std::size_t>(clamped(count, 0, static_cast<int>(Size)))};
}

/// Builds the text of one value.
class Printer {
public:
    /// Numbers are exact, unless `format` is set to std::fixed or std::scientific.
    explicit Printer(const std::ios_base& format) {
        text_.setf(format.flags() & std::ios_base::floatfield);
        text_.precision(format.precision());
    }
    Printer() = default;

    template <class T>
    std::string operator()(const T& value) && {
        put(value);
        return text_.str();
    }

private:
    template <class... Parts>
    void all(const Parts&... parts) {
        (put(parts), ...);
    }

    void put(const char* text) { text_ << text; }
    void put(int value) { text_ << value; }
    void put(std::uint32_t value) { text_ << value; }
    void put(float value) {
        if ((text_.flags() & std::ios_base::floatfield) == std::ios_base::fmtflags{}) text_ << exactText(value);
        else text_ << value;
    }

    void put(Vec2 v) { all("{", v.x, ", ", v.y, "}"); }
    void put(Interval i) { all("Interval{", i.min, ", ", i.max, "}"); }
    void put(const Transform& t) { all("Transform{", t.position, ", ", t.axis, "}"); }
    void put(const Sweep& s) { all("Sweep{", s.from, ", ", s.motion, ", ", s.turn, "}"); }

    void put(const Segment& s) { all("Segment{", s.a, ", ", s.b, "}"); }
    void put(const Ray& r) { all("Ray{", r.origin, ", ", r.dir, "}"); }
    void put(const Circle& c) { all("Circle{", c.center, ", ", c.radius, "}"); }
    void put(const AABB& b) { all("AABB{", b.min, ", ", b.max, "}"); }
    void put(const OBB& b) { all("OBB{", b.center, ", ", b.half, ", ", b.angle, "}"); }
    void put(const Capsule& c) { all("Capsule{", c.a, ", ", c.b, ", ", c.radius, "}"); }
    void put(const Polygon& p) { all("Polygon{", p.points, "}"); }
    void put(const ConvexPolygon& p) {
        put("*makeConvex(");
        list(corners(p));
        all(", ", p.radius(), ")");
    }
    void put(const Shape& shape) {
        withKind(shape, [this](const auto& kind) { this->put(kind); });
    }

    void put(const Polyline& p) { all("Polyline{", p.points, "}"); }
    void put(const Region& r) { all("Region{", r.outline, ", ", r.holes, "}"); }
    void put(Cell c) { all("Cell{", c.column, ", ", c.row, "}"); }

    void put(const Compound& compound) {
        const Affine* place = CompoundAccess::place(compound);
        if (place != nullptr) put("transformed(");
        const CompoundSource source(compound);
        if (source.regions.empty()) all("*makeCompound(std::vector<Shape>", source.shapes, ")");
        else all("*makeCompound(std::vector<Region>", source.regions, ")");
        if (place != nullptr) all(", ", Transform{narrow(place->origin), narrow(place->xAxis)}, ")");
    }

    /// The cells go row by row, and a run of three 1s is "3x1".
    void put(const TileGrid& grid) {
        const GridData<>& data = GridAccess::data(grid);
        all("TileGrid{origin ", narrow(Vec2d{data.x.origin, data.y.origin}), ", cellSize ",
            narrow(Vec2d{data.x.cellSize, data.y.cellSize}), ", columns ", grid.columns(), ", rows ", grid.rows());
        for (std::uint32_t tile = 0; tile < data.shapes.size(); ++tile)
            for (const Shape& shape : CompoundSource(data.shapes[tile]).shapes) all(", tile ", tile, " ", shape);
        put(", cells {");
        forEachRunOf(grid, [this](Cell start, int count, std::uint8_t tile) {
            put(start.column > 0 ? " " : start.row > 0 ? ", " : "");
            if (count > 1) all(count, "x");
            put(int{tile});
        });
        put("}}");
    }

    void put(Fault fault) { text_ << nameOf(fault); }
    void put(const Problem& p) { all("Problem{fault ", p.fault, ", at ", p.at, ", other ", p.other, "}"); }
    void put(const Mass& m) { all("Mass{mass ", m.mass, ", center ", m.center, ", inertia ", m.inertia, "}"); }
    void put(const ContactPoint& c) {
        all("ContactPoint{point ", c.point, ", depth ", c.depth, ", feature ", c.feature, "}");
    }
    void put(const Manifold& m) {
        all("Manifold{normal ", m.normal, ", depth ", m.depth, ", points ", firstEntries(m.points, m.count), "}");
    }
    void put(const ClosestPoints& c) {
        all("ClosestPoints{onA ", c.onA, ", onB ", c.onB, ", distance ", c.distance, "}");
    }

    void put(const Nearest& n) { all("Nearest{id ", n.id, ", point ", n.point, ", distance ", n.distance, "}"); }

    void endHit(Vec2 normal, bool startedInside) { all(", normal ", normal, startedInside ? ", startedInside}" : "}"); }
    void put(const RayHit& h) {
        all("RayHit{t ", h.t, ", point ", h.point);
        endHit(h.normal, h.startedInside);
    }
    void put(const CastHit& h) {
        all("CastHit{t ", h.t, ", points ", firstEntries(h.points, h.count));
        endHit(h.normal, h.startedInside);
    }
    template <OneOf<CastContact, WorldRayHit> Hit>
    void put(const Hit& h) {
        all(std::same_as<Hit, CastContact> ? "CastContact" : "WorldRayHit", "{t ", h.t, ", id ", h.id, ", point ",
            h.point);
        endHit(h.normal, h.startedInside);
    }
    void put(const Collision& c) {
        all("Collision{id ", c.id, ", partA ", c.partA, ", partB ", c.partB, ", ", c.manifold, "}");
    }
    void put(const SlideContact& c) { all("SlideContact{id ", c.id, ", point ", c.point, ", normal ", c.normal, "}"); }
    void put(const Slide& s) {
        all("Slide{moved ", s.moved, ", contacts ", firstEntries(s.contacts, s.count), ", ground ", s.ground,
            s.stuck ? ", stuck}" : "}");
    }
    void put(const Character& c) {
        all("Character{position ", c.position, ", velocity ", c.velocity, ", ground ", c.ground, ", wall ", c.wall,
            ", ceiling ", c.ceiling, c.crushed ? ", crushed}" : "}");
    }
    void put(const MovedSolid& m) { all("MovedSolid{id ", m.id, ", from ", m.from, ", to ", m.to, "}"); }

    template <class T>
    void put(const std::optional<T>& maybe) {
        if (maybe) put(*maybe);
        else put("nothing");
    }
    template <class T>
    void put(const Result<T>& result) {
        if (result) put(*result);
        else put(result.error());
    }
    template <class T>
    void put(const std::vector<T>& items) {
        list(items);
    }
    template <class T, std::size_t Size>
    void put(const std::array<T, Size>& items) {
        list(items);
    }
    template <class T>
    void put(std::span<const T> items) {
        list(items);
    }

    template <class Items>
    void list(const Items& items) {
        put("{");
        const char* separator = "";
        for (const auto& item : items) {
            all(separator, item);
            separator = ", ";
        }
        put("}");
    }

    std::stringstream text_ = plainStream();
};

template <class T>
inline constexpr bool isPrintable =
    ShapeOrLevel<T> || OneOf<T, Polyline, Region, Cell, Ray, Interval, Transform, Sweep, Fault, Problem, Mass,
                             ContactPoint, Manifold, Collision, ClosestPoints, Nearest, RayHit, CastHit, CastContact,
                             WorldRayHit, SlideContact, Slide, Character, MovedSolid>;
template <class T>
inline constexpr bool isPrintable<Result<T>> = isPrintable<T> || std::same_as<T, std::vector<Triangle>>;
template <class T>
inline constexpr bool isPrintable<std::optional<T>> = isPrintable<T>;
template <class T>
inline constexpr bool isPrintable<std::vector<T>> = isPrintable<T>;
template <class T, std::size_t Size>
inline constexpr bool isPrintable<std::array<T, Size>> = isPrintable<T>;

}  // namespace detail

/// A point, shape, level, transform, fault or query result; or an optional, Result, vector or array of those.
template <class T>
concept Printable = detail::isPrintable<T>;

/// The value as one line of text. Its numbers read back as the same floats, in any locale.
template <Printable T>
std::string toString(const T& value) {
    return detail::Printer()(value);
}

/// Writes `toString(value)` to a stream. On a stream that is set to std::fixed or std::scientific, numbers take that
/// format instead.
template <Printable T>
std::ostream& operator<<(std::ostream& out, const T& value) {
    return out << detail::Printer(out)(value);
}

}  // namespace flatland
