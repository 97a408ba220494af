// Inflating a concave outline: draw a path round each moved edge and mitre, then keep the path's outer boundary.
//
// Rounding a crossing to float can make new crossings. Every rounding here only adds area, so the remedy is safe to
// repeat: take the outer boundary again, until the outline is simple.
#pragma once

#include "../validate.hpp"
#include "mitre.hpp"
#include "rim.hpp"

namespace flatland::detail {

/// At a dent the moved edges cross. They can simply be cut off there if the strip that each sweeps covers what the
/// other then loses, within the nearer half of its length.
inline bool findInnerMitre(const Joint& joint, double amount, double shorterEdge, Vec2& tip) {
    if (!findMitre(joint, amount, amount, tip)) return false;
    const Vec2d offset = widen(tip) - joint.corner;
    const double cutBack = maxOf(cross(offset, joint.in), cross(joint.out, offset));
    return 2 * maxOf(cutBack, amount * cross(joint.out, joint.in)) <= shorterEdge;
}

/// A path that winds round the ring's inside, the strip that each edge sweeps, and each convex corner's mitre. The
/// ring is in positive winding, with no repeated points.
template <class = void>
std::vector<Vec2> offsetPath(Ring ring, double amount) {
    std::vector<Vec2> path;
    path.reserve(3 * ring.size());
    for (std::size_t n = 0, i = leftmost(ring); n < ring.size(); ++n, i = after(i, ring.size())) {
        const Vec2d from = widen(ring[before(i, ring.size())]), at = widen(ring[i]),
                    to = widen(ring[after(i, ring.size())]);
        const Joint joint{at, outwardNormal(at - from), outwardNormal(to - at)};
        Vec2 tip{};
        if (orientation(from, at, to) >= 0) {
            addConvexCorner(joint, amount, path);
        } else if (findInnerMitre(joint, amount, minOf((at - from).length(), (to - at).length()), tip)) {
            path.push_back(tip);
        } else {
            // Each strip is drawn to its very end, and they are joined by way of the corner.
            path.push_back(bluntMitre({at, joint.in, joint.in.perp()}, amount, 0));
            path.push_back(ring[i]);
            path.push_back(bluntMitre({at, -joint.out.perp(), joint.out}, 0, amount));
        }
    }
    return path;
}

/// Adds what takes the place of the corner `at`: floats that are close to it and at least `margin` outside its edges.
template <class = void>
void addOutsideOf(Vec2d from, Vec2d at, Vec2d to, double margin, std::vector<Vec2>& outline) {
    const Joint joint{at, outwardNormal(at - from), outwardNormal(to - at)};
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
template <class = void>
std::vector<Vec2> outerBoundary(Ring path, Junctions junctions) {
    const List<RimPoint> rim = RimWalk<>::around(path);
    return rim.empty() ? hullOf(path).points : withoutStraightPoints(roundedOutward(rim, junctions));
}

/// For a finite ring that is not all on one line.
template <class = void>
Polygon inflatedConcave(Ring ring, double amount) {
    std::vector<Vec2> outline = withoutStraightPoints(ring);
    if (sweepRing(outline).problem) outline = outerBoundary(outline, Junctions::stay);
    else if (windingOf(outline) < 0) reverseFrom(outline, 0);

    outline = withoutStraightPoints(offsetPath(outline, amount));
    // One or two rounds are the rule. The limit is there so that the end never depends on luck.
    constexpr int mostRounds = 32;
    for (int round = 0; round < mostRounds; ++round) {
        outline = outerBoundary(outline, round == 0 ? Junctions::stay : Junctions::move);
        if (isSimpleRing(outline)) return {std::move(outline)};
    }
    return hullOf(outline);
}

}  // namespace flatland::detail
