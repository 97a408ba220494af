// Finding the top of a step, by dropping a probe on it.
//
// The mover's own contact cannot tell: a round one meets a step's edge with any normal, and a box meets only the riser.
// The probe is a level rod, hardly larger than the tolerance, so it lands on the highest thing under it.
//
//        mover  |   ===  probe
//               |    v
//               |+---------  tread
//       --------++  riser
#pragma once

#include "../character_mover.hpp"

namespace flatland::detail {

template <class T = void>
class TreadProbe {
public:
    /// It looks above and below `point`, which is on a surface.
    TreadProbe(const CharacterMover<T>& mover, Vec2 point)
        : mover_(mover), footing_(mover.footing()), point_(point), size_(mover.resolutionAt(point)) {}

    float size() const { return size_; }

    /// The ground that has the point on it or on its edge.
    Maybe<SlideContact> atPoint() const {
        const double height = footing_.heightOf(point_);
        return drop(height + widen(size_), height - clearOfCorner * widen(size_), {0, 0});
    }

    /// The ground on top of a riser that has the point on it, between two heights. The riser may lean back by `lean`.
    Maybe<SlideContact> above(double lowest, double highest, Vec2 lean) const {
        const Maybe<SlideContact> tread = drop(highest, lowest, {0, 0});
        return tread ? tread : drop(highest, lowest, lean);
    }

private:
    FLATLAND_NOINLINE Maybe<SlideContact> drop(double highest, double lowest, Vec2 ahead) const {
        if (!(highest > lowest)) return std::nullopt;
        // Each end is past the corner's rounding, and starts clear of a tread that slopes up from the greatest height.
        const Vec2 up = footing_.up(), arm = up.perp() * (cornerReach * size_);
        const float clearance = (2 + cornerReach) * size_;
        const Vec2 middle = point_ + up * (narrow(highest - footing_.heightOf(point_)) + clearance);
        const bool leadsLeft = flatland::dot(ahead, arm) > 0;
        const Capsule rod{middle + arm + (leadsLeft ? ahead : Vec2{0, 0}),
                          middle - arm + (leadsLeft ? Vec2{0, 0} : ahead), size_};
        if (mover_.boxes().holds(rod.a) || mover_.boxes().holds(rod.b)) return std::nullopt;  // a wall, and no step
        const Impact impact =
            mover_.obstacles().cast(ShapeProxy(rod), up * (narrow(lowest - highest) - clearance + size_));
        // Beside a step of about the tolerance, the floor ties with the tread.
        ContactList highEnough;
        for (const SlideContact& contact : impact.contacts.all())
            if (footing_.heightOf(contact.point) > lowest) highEnough.append(contact);
        const std::optional<SlideContact> tread = footing_.groundAmong(highEnough);
        if (impact.startedInside || !tread) return std::nullopt;
        // On a crest the normal is the rod's own, and rounding tilts so short a rod.
        const float tilt = flatland::dot(tread->normal, (rod.b - rod.a).normalized());
        return SlideContact{tread->id, tread->point, tilt * tilt <= sameNormalSq ? up : tread->normal};
    }

    const CharacterMover<T>& mover_;
    const Footing& footing_;
    Vec2 point_;
    float size_;
};

/// For a contact whose normal is ground's: if it is with an edge, the normal of the more level ground behind that.
template <class T>
Maybe<Vec2> treadBehindEdge(const CharacterMover<T>& mover, const SlideContact& contact) {
    const auto differs = [&](Vec2 normal) { return (normal - contact.normal).lengthSq() > sameNormalSq; };
    if (!differs(mover.footing().up())) return std::nullopt;
    const Maybe<SlideContact> tread = TreadProbe<T>(mover, contact.point).atPoint();
    if (!tread || !differs(tread->normal)) return std::nullopt;
    return tread->normal;
}

}  // namespace flatland::detail
