// When and where a cast hits, once the lanes have picked the face. It is worked out in double from that face and the
// corners that reach it first, so that the time errs early, and barely.
#pragma once

#include "../exact/shape_cast.hpp"
#include "sat.hpp"

namespace flatland::detail {

enum class Verdict { miss, hit, unsure };

/// What the lane kernels are asked, and what they answer.
struct LaneCast {
    Vec2 motion;
    float tolerance;  // 0: work it out from the two shapes, if it is needed
    bool grazes;      // be unsure of a graze, and do not call it a miss
    CastHit& hit;
    float exactT = 0;
    bool firstMoves = true;
};

/// Two cores in memory, where either can be picked without a branch: one in lanes 0 to 7, the other in 8 to 15.
class CorePair {
public:
    template <class A, class B, class LanesA, class LanesB>
    FLATLAND_INLINE CorePair(const A& a, const B& b, const LanesA& lanesA, const LanesB& lanesB) {
        place(0, a, lanesA);
        place(1, b, lanesB);
    }

    /// Worked out the first time that it is asked for.
    FLATLAND_INLINE float tolerance(LaneCast& cast) const {
        if (cast.tolerance > 0) return cast.tolerance;
        return cast.tolerance = toleranceOfPath(cast);
    }

    /// The hit on the face that the lanes chose, at about the time of its score. Corners within `clear` of the leading
    /// one may be level with it.
    FLATLAND_NOINLINE Verdict impactAt(BestLane best, float clearance, LaneCast& cast) const {
        const unsigned lane = best.lane;
        const unsigned own = lane / 8, other = 1 - own;
        const Vec2d rounding = roundingOf(cast, best.score);
        const Points4 edge{edgeX_[lane], edgeY_[lane]};
        const Float4 length = sqrtOf(edge.lengthSq());
        const Float8 lead = cross(Points8(edge), cornersOf(other) - cornerAt(std::size_t{8} * other));
        const Float4 leading = greatestLane(lead);
        const unsigned ownLanes = (1U << parts_[other].count) - 1;
        unsigned level = (lead >= leading - length * clearance).bits() & ownLanes;
        float apart = clearance;  // two points nearer than this are one
        if (level == 0 || (level & (level - 1)) != 0) {
            apart = tolerance(cast);
            level = (lead >= leading - length * (apart * touchingShare)).bits() & ownLanes;
            const unsigned others = level & (level - 1);
            if (level == 0 || (others & (others - 1)) != 0) return Verdict::unsure;
        }

        // From here on the face stands still, and all is measured from its start: along it, and above it.
        const Vec2d normal{widen((edge.y / length).lane<0>()), widen(((Float4(0.0F) - edge.x) / length).lane<0>())};
        const Vec2d start = cornerInDouble(lane);
        const auto onFace = [normal](Vec2d v) { return Vec2d{cross(normal, v), dot(normal, v)}; };
        const unsigned firstCorner = 8 * other + firstLane(level);
        const unsigned lastCorner = 8 * other + 31 - static_cast<unsigned>(std::countl_zero(level));
        const unsigned end = 8 * own + (lane + 1) % 8;
        const Vec2d first = onFace(cornerInDouble(firstCorner) - start),
                    last = lastCorner == firstCorner ? first : onFace(cornerInDouble(lastCorner) - start);
        const double faceMoves = own ^ static_cast<unsigned>(cast.firstMoves);  // 1 if it is the mover's, else 0
        const double sign = 1 - 2 * faceMoves;
        const Vec2d step = onFace(widen(cast.motion)) * sign;
        if (!(step.y < 0)) return Verdict::unsure;

        const double gap = minOf(first.y, last.y) - reach(), perStep = -1 / step.y;
        const float exactT = notBelowZero(gap * perStep);
        const float t = early((gap - dot(rounding, {std::abs(normal.x), std::abs(normal.y)})) * perStep);
        if (t > 1) return Verdict::miss;

        const double slid = step.x * widen(t);
        const double from = maxOf(minOf(first.x, last.x) + slid, 0.0);
        const double faceLength = onFace(cornerInDouble(end) - start).x;
        const double to = minOf(maxOf(first.x, last.x) + slid, faceLength);
        // Where two sharp corners meet there is a choice of normal, which the exact path makes.
        if (reach() == 0 && !(to > widen(clearance) && from < faceLength - widen(clearance))) return Verdict::unsure;
        if (!(from <= to)) {
            const bool pastEnd = to >= 0;
            return cornerImpact(chosen(pastEnd, end, lane),
                                chosen(pastEnd == (first.x < last.x), firstCorner, lastCorner), clearance, cast);
        }

        const double height = widen(parts_[own].radius) + faceMoves * (gap + step.y * widen(t));
        const Vec2d base = start + widen(cast.motion) * (faceMoves * widen(t)) + normal * height;
        const bool flat = to - from > widen(apart);
        record(cast, t, exactT, normal * sign, base + normal.perp() * from);
        if (flat) {
            cast.hit.count = 2;
            cast.hit.points[1] = narrow(base + normal.perp() * to);
        }
        return Verdict::hit;
    }

private:
    struct Part {
        Vec2 anchor;
        float radius, span;
        unsigned count;
    };

    template <class Form, class Lanes>
    FLATLAND_INLINE void place(std::size_t which, const Form& form, const Lanes& lanes) {
        Points8 corner;
        if constexpr (AnyPolygon<Form>) {
            corner = form.corners();
            parts_[which] = {form.anchor, lanes.radius, lanes.span, form.count()};
        } else {
            corner = unzipped(Float4(form.a, form.b), Float4(form.a, form.b));
            parts_[which] = {{0, 0}, lanes.radius, lanes.span, lanes.span > 0 ? 2U : 1U};
        }
        corner.x.store(x_.data() + 8 * which);
        corner.y.store(y_.data() + 8 * which);
        lanes.edge.x.store(edgeX_.data() + 8 * which);
        lanes.edge.y.store(edgeY_.data() + 8 * which);
    }

    FLATLAND_INLINE Points8 cornersOf(std::size_t which) const {
        return {Float8::loadAligned(x_.data() + 8 * which), Float8::loadAligned(y_.data() + 8 * which)};
    }
    FLATLAND_INLINE Vec2 cornerAt(std::size_t lane) const { return {x_[lane], y_[lane]}; }
    FLATLAND_INLINE Vec2d cornerInDouble(std::size_t lane) const {
        return widen(cornerAt(lane)) + widen(parts_[lane / 8].anchor);
    }
    FLATLAND_INLINE double reach() const { return widen(parts_[0].radius) + widen(parts_[1].radius); }
    FLATLAND_INLINE Float4 boxOf(std::size_t which) const {
        const Part& part = parts_[which];
        return extremesOf(cornersOf(which)) + (Float4(part.anchor, part.anchor) + Float4(-1, -1, 1, 1) * part.radius);
    }

    FLATLAND_NOINLINE float toleranceOfPath(const LaneCast& cast) const {
        const Float4 first = boxOf(0), second = boxOf(1);
        const Float4 end = (cast.firstMoves ? first : second) + Float4(cast.motion, cast.motion);
        return toleranceOf(minOf(minOf(first, second), end).lowPair(), maxOf(maxOf(first, second), end).highPair());
    }

    /// How far short to stop, on each axis. The normal's own rounding counts too, over the radii.
    FLATLAND_INLINE Vec2d roundingOf(const LaneCast& cast, float t) const {
        const std::size_t mover = cast.firstMoves ? 0 : 1;
        const Part& part = parts_[mover];
        const Float4 corner = Float4(x_[8 * mover], y_[8 * mover], 0, 0) + Float4::pairOf(part.anchor);
        const Float4 travel = Float4::pairOf(cast.motion) * minOf(maxOf(Float4(t), 0.0F), 1.0F);
        const Float4 sizes = part.span + 2 * (parts_[0].radius + parts_[1].radius);
        return widen(((absOf(corner + travel) + absOf(travel) + sizes) * castRounding).lowPair());
    }

    static FLATLAND_INLINE float notBelowZero(double t) { return maxOf(Float4(narrow(t)), Float4(0.0F)).lane<0>(); }
    static FLATLAND_INLINE float early(double t) { return notBelowZero(t * (1 - widen(roundoff))); }

    static FLATLAND_INLINE void record(LaneCast& cast, float t, float exactT, Vec2d normal, Vec2d point) {
        cast.exactT = exactT;
        cast.hit.t = t;
        cast.hit.normal = narrow(normal + Vec2d{0, 0});
        cast.hit.count = 1;
        cast.hit.points[0] = cast.hit.points[1] = narrow(point);
        cast.hit.startedInside = false;
    }

    /// The leading corner passes the face by, and meets the rounded corner at its end a little later.
    FLATLAND_INLINE Verdict cornerImpact(unsigned ofFace, unsigned leading, float clearance, LaneCast& cast) const {
        const Vec2d rounding = roundingOf(cast, 1);
        const bool faceMoves = (ofFace < 8) == cast.firstMoves;
        const unsigned moving = chosen(faceMoves, ofFace, leading), still = ofFace ^ leading ^ moving;
        const Vec2d target = cornerInDouble(still), apart = cornerInDouble(moving) - target,
                    motion = widen(cast.motion);
        const double lengthSq = motion.lengthSq(), ahead = -dot(motion, apart), aside = cross(motion, apart);
        const auto roomSq = [&](double radius) { return radius * radius * lengthSq - aside * aside; };
        const double time = (ahead - std::sqrt(std::abs(roomSq(reach())))) * (1 / lengthSq);
        if (!(reach() > widen(clearance) && time > 0 && roomSq(reach()) > 0)) return Verdict::unsure;

        const Vec2d normal = (apart + motion * time) * (1 / reach());
        if (!endsAt(still, narrow(normal)) || !endsAt(moving, narrow(-normal))) return Verdict::unsure;
        const float t =
            early((ahead - std::sqrt(std::abs(roomSq(reach() + rounding.x + rounding.y)))) * (1 / lengthSq));
        if (t > 1) return Verdict::miss;
        record(cast, t, narrow(time), normal,
               target + (apart + motion * widen(t)) * (widen(parts_[still / 8].radius) / reach()));
        return Verdict::hit;
    }

    /// Whether no corner of its core lies further along `direction` than the one in `lane`.
    FLATLAND_INLINE bool endsAt(unsigned lane, Vec2 direction) const {
        return (dot(cornersOf(lane / 8) - cornerAt(lane), Points8(direction)) <= slackWithin(parts_[lane / 8].span))
            .all();
    }

    alignas(16) std::array<float, 16> x_, y_, edgeX_, edgeY_;
    std::array<Part, 2> parts_;
};

}  // namespace flatland::detail
