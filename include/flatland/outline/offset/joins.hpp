// What goes round a convex corner in place of a whole mitre. Each point errs outward, as a mitre's does.
#pragma once

#include "../../math/sweep.hpp"
#include "mitre.hpp"

#include <vector>

namespace flatland::detail {

/// An arc as a run of small mitres. Every edge is a tangent, so it never cuts inside the true curve.
template <class = void>
class RoundJoin {
public:
    /// A tolerance that is not above zero means usualBulge. None is finer than `finest`.
    RoundJoin(double radius, float tolerance, float finest) : radius_(radius) {
        const double bulge =
            maxOf(tolerance > 0 ? minOf(widen(tolerance), radius) : radius * widen(usualBulge), widen(finest));
        longestTurn_ = minOf(2 * arctangent(ieeeSqrt(bulge * (2 * radius + bulge)), radius), quarterTurn);
    }

    void add(const Joint& joint, std::vector<Vec2>& path) const {
        const double turn = arctangent(std::abs(cross(joint.in, joint.out)), dot(joint.in, joint.out));
        // A turn that is a whole number of steps but for rounding takes no more.
        const int steps = 1 + static_cast<int>(turn / longestTurn_ * (1 - widen(roundoff)));
        Vec2d in = joint.in;
        for (int i = 1; i <= steps; ++i) {
            const Vec2d out = i == steps ? joint.out : rotated(joint.in, turnBy(turn * i / steps)).normalized();
            const Joint step{joint.corner, in, out};
            Vec2 tip{};
            path.push_back(findUsualMitre(step, radius_, tip) ? tip : bluntMitre(step, radius_, radius_));
            in = out;
        }
    }

private:
    static constexpr double quarterTurn = 1.5707963267948966;

    double radius_, longestTurn_;
};

/// A mitre, cut off where its edges get `limit` times the amount from the corner. A limit of 1 is a bevel.
template <class = void>
void addCutMitre(const Joint& joint, double amount, double limit, std::vector<Vec2>& path) {
    // Where the edges double back there is no tip, and the end is square at most.
    const double onward = amount * minOf(ieeeSqrt(limit * limit - 1), joint.doublesBack() ? 1 : doubleInfinity);
    path.push_back(bluntMitre({joint.corner, joint.in, joint.in.perp()}, amount, onward));
    path.push_back(bluntMitre({joint.corner, -joint.out.perp(), joint.out}, onward, amount));
}

/// Calls `use` with the four quarter turns round a point.
template <class Use>
void forEachJointRound(Vec2 point, Use use) {
    Vec2d normal{-1, 0};
    for (int i = 0; i < 4; ++i, normal = normal.perp()) use(Joint{widen(point), normal, normal.perp()});
}

}  // namespace flatland::detail
