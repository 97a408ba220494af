// The words beside each exhibit: its name, its struct's members, and what flatland says about it.
#pragma once

#include "gallery.hpp"

#include <flatland/debug.hpp>

#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

using Lines = std::vector<std::string>;

template <class... Parts>
std::string words(int decimals, const Parts&... parts) {
    std::ostringstream out;
    out << std::fixed << std::setprecision(decimals);
    (out << ... << parts);
    return out.str();
}

inline Lines membersOf(const fl::Circle& c) { return {words(0, "center ", c.center), words(1, "radius ", c.radius)}; }
inline Lines membersOf(const fl::AABB& box) { return {words(0, "min ", box.min), words(0, "max ", box.max)}; }
inline Lines membersOf(const fl::Segment& s) { return {words(0, "a ", s.a), words(0, "b ", s.b)}; }
inline Lines membersOf(const fl::Ray& ray) { return {words(0, "origin ", ray.origin), words(2, "dir    ", ray.dir)}; }
inline Lines membersOf(const fl::OBB& box) {
    return {words(0, "center ", box.center), words(0, "half   ", box.half), words(2, "angle  ", box.angle)};
}
inline Lines membersOf(const fl::Capsule& c) {
    return {words(0, "a ", c.a), words(0, "b ", c.b), words(1, "radius ", c.radius)};
}
inline Lines membersOf(const fl::Sweep& s) { return {words(0, "motion ", s.motion), words(2, "turn   ", s.turn)}; }
inline Lines membersOf(const fl::ConvexPolygon& polygon) { return {words(0, polygon)}; }
inline Lines membersOf(const fl::Polygon& polygon) {
    Lines lines;
    const std::vector<fl::Vec2>& p = polygon.points;
    for (std::size_t i = 0; i + 1 < p.size(); i += 2)
        lines.push_back(words(0, i == 0 ? "points " : "       ", p[i], " ", p[i + 1]));
    const char* form = fl::isConvex(polygon) ? "convex" : "concave";
    if (fl::validate(polygon).fault == fl::Fault::edgesCross) form = "edges cross";
    lines.push_back(words(0, "area ", fl::area(polygon), ", ", form));
    return lines;
}

inline Lines captionOf(const Exhibit& exhibit, const Gallery& gallery) {
    Lines lines;
    std::string title = exhibit.name;
    if (exhibit.kind == Kind::ray) {
        lines = membersOf(exhibit.ray());
        if (const auto hit = gallery.firstHit(exhibit.ray()))
            lines.push_back(hit->startedInside ? "starts inside" : words(1, "hits at t = ", hit->t));
    } else if (exhibit.kind == Kind::cast) {
        for (const fl::CastContact& contact : gallery.contactsAlong(exhibit))
            lines.push_back(words(2, "t = ", contact.t, " ", gallery.exhibits[contact.id].name));
    } else if (exhibit.kind == Kind::swing) {
        lines = membersOf(exhibit.sweep());
        if (const auto hit = gallery.firstImpact(exhibit))
            lines.push_back((hit->startedInside ? "starts inside " : words(2, "t = ", hit->t, " ")) +
                            gallery.exhibits[hit->id].name);
    } else {
        lines = std::visit([](const auto& shape) { return membersOf(shape); }, exhibit.shape());
    }
    if (fl::isDegenerate(exhibit.shape())) title += " (degenerate)";
    if (gallery.overlapsAnother(exhibit)) title += " (overlapping)";
    lines.insert(lines.begin(), title);
    return lines;
}
