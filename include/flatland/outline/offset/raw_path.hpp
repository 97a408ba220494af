// The raw offset path of a ring (Chen and McMains). It may cross itself. It winds once more than the ring did round the
// strip that each edge sweeps, and round the join at each convex corner.
#pragma once

#include "mitre.hpp"

#include <vector>

namespace flatland::detail {

/// At a dent the moved edges cross. They can simply be cut off there if the strip that each sweeps covers what the
/// other then loses, within the nearer half of its length.
inline bool findInnerMitre(const Joint& joint, double amount, double shorterEdge, Vec2& tip) {
    if (!findMitre(joint, amount, amount, tip)) return false;
    const Vec2d offset = widen(tip) - joint.corner;
    const double cutBack = maxOf(cross(offset, joint.in), cross(joint.out, offset));
    return 2 * maxOf(cutBack, amount * cross(joint.out, joint.in)) <= shorterEdge;
}

/// Adds to `path` a ring's edges, each moved to its right. `addJoin(joint)` adds what goes round a convex corner. The
/// ring has no repeated points.
template <class AddJoin>
void addRawOffsetPath(Ring ring, double amount, std::vector<Vec2>& path, AddJoin addJoin) {
    path.reserve(path.size() + 3 * ring.size());
    for (std::size_t n = 0, i = leftmost(ring); n < ring.size(); ++n, i = after(i, ring.size())) {
        const Vec2d from = widen(ring[before(i, ring.size())]), at = widen(ring[i]),
                    to = widen(ring[after(i, ring.size())]);
        const Joint joint = Joint::at(from, at, to);
        Vec2 tip{};
        if (orientation(from, at, to) >= 0) {
            addJoin(joint);
        } else if (findInnerMitre(joint, amount, minOf((at - from).length(), (to - at).length()), tip)) {
            path.push_back(tip);
        } else {
            // Each strip is drawn to its very end, and they are joined by way of the corner.
            path.push_back(bluntMitre({at, joint.in, joint.in.perp()}, amount, 0));
            path.push_back(ring[i]);
            path.push_back(bluntMitre({at, -joint.out.perp(), joint.out}, 0, amount));
        }
    }
}

}  // namespace flatland::detail
