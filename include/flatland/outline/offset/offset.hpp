// Inflating a concave outline: draw a path round each moved edge and mitre, then keep the path's outer boundary.
//
// Rounding a crossing to float can make new crossings. Every rounding here only adds area, so the remedy is safe to
// repeat: take the outer boundary again, until the outline is simple.
//
// The overlay cannot do this job: it rounds to the nearest point, not outward, and it meets every hidden crossing.
#pragma once

#include "../validate.hpp"
#include "raw_path.hpp"
#include "rim.hpp"

namespace flatland::detail {

/// Adds what takes the place of the corner `at`: floats that are close to it and at least `margin` outside its edges.
template <class = void>
void addOutsideOf(Vec2d from, Vec2d at, Vec2d to, double margin, std::vector<Vec2>& outline) {
    const Joint joint = Joint::at(from, at, to);
    for (const float x : {roundedDown(at.x), roundedUp(at.x)})
        for (const float y : {roundedDown(at.y), roundedUp(at.y)})
            if (joint.isClearedBy({x, y}, margin, margin)) return outline.push_back({x, y});
    if (!joint.isSharp()) return outline.push_back(bluntMitre(joint, margin, margin));

    if (cross(at - from, to - at) >= 0) {
        // A mitre could reach far. Either end of a bevel may be enough, and then the other could be on its wrong side.
        const Segment bevel = bevelOf(joint, margin, margin);
        const bool firstWillDo = joint.isClearedBy(bevel.a, margin, margin);
        if (firstWillDo || !joint.isClearedBy(bevel.b, margin, margin)) outline.push_back(bevel.a);
        if (!firstWillDo) outline.push_back(bevel.b);
        return;
    }
    // A notch that is too narrow to hold a float is filled.
    if (Vec2 inNotch{}; findMitre(joint, margin, margin, inNotch) && cross(to - from, widen(inNotch) - from) > 0)
        outline.push_back(inNotch);
}

/// Whether a junction that is already a float stays, or moves out too so that it can no longer pinch the outline.
enum class Junctions { stay, move };

/// The rim in floats. Corners move one at a time, each to the outside of both its edges, so no area is ever lost.
template <class = void>
std::vector<Vec2> roundedOutward(const List<RimPoint>& rim, Junctions junctions) {
    std::vector<Vec2> outline{narrow(rim[0].at)};
    outline.reserve(rim.size());
    for (std::size_t i = 1; i < rim.size(); ++i) {
        const Vec2d from = widen(outline.back()), at = rim[i].at, to = rim[after(i, rim.size())].at;
        if (at == from || at == to) continue;
        const bool isFloat = widen(narrow(at)) == at;
        if (!isFloat) addOutsideOf(from, at, to, 0, outline);
        else if (rim[i].isJunction && junctions == Junctions::move) addOutsideOf(from, at, to, DBL_MIN, outline);
        else outline.push_back(narrow(at));
    }
    return outline;
}

/// The path's outer boundary in floats. If the walk lost its way, the hull.
template <class T = void>
std::vector<Vec2> outerBoundary(Ring path, Junctions junctions) {
    const List<RimPoint> rim = RimWalk<T>::around(path);
    return rim.empty() ? hullOf(path).points : withoutStraightPoints(roundedOutward(rim, junctions));
}

/// The same ring, starting where its outer boundary would.
template <class = void>
std::vector<Vec2> fromLeftmost(Ring ring) {
    std::vector<Vec2> turned(ring.size());
    for (std::size_t n = 0, i = leftmost(ring); n < ring.size(); ++n, i = after(i, ring.size())) turned[n] = ring[i];
    return turned;
}

/// For a finite ring that is not all on one line.
template <class = void>
Polygon inflatedConcave(Ring ring, double amount) {
    std::vector<Vec2> outline = withoutStraightPoints(ring);
    if (sweepRing(outline).problem) outline = outerBoundary(outline, Junctions::stay);
    else if (windingOf(outline) < 0) reverseFrom(outline, 0);

    std::vector<Vec2> path;
    addRawOffsetPath(outline, amount, path, [&](const Joint& joint) { addConvexCorner(joint, amount, path); });
    outline = withoutStraightPoints(path);
    // A path that is simple is its own outer boundary, and for a small one it costs little to ask.
    if (outline.size() <= mostEdgesPaired && isSimpleRing(outline)) return {fromLeftmost(outline)};
    // One or two rounds are the rule. The limit is there so that the end never depends on luck.
    constexpr int mostRounds = 32;
    for (int round = 0; round < mostRounds; ++round) {
        outline = outerBoundary(outline, round == 0 ? Junctions::stay : Junctions::move);
        if (isSimpleRing(outline)) return {std::move(outline)};
    }
    return hullOf(outline);
}

}  // namespace flatland::detail
