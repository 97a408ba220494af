// The contact of a convex shape with one part of a solid, on the solid's own surface.
//
//          +-------+         A box that has sunk a little overlaps the next tile least from the side, so the
//          |  box  |         separating axis test (SAT) would stop it dead: a ghost collision.
//     -----+-----+-+---
//     tile +-----|-+ tile
//
//  1. Keep SAT's manifold if the solid has its normal there. Cut it down to the stretch that is exposed.
//  2. Otherwise clip the shape to the part's shallowest face that is exposed, and that has the shape's middle in front.
//  3. Drop that if a neighbour's face, round a convex corner, is shallower still. The neighbour reports the contact.
#pragma once

#include "../../base/maybe.hpp"
#include "../../convex/exact/manifold.hpp"
#include "../exposed_corner.hpp"
#include "../free_space.hpp"
#include "../nearest.hpp"

namespace flatland::detail {

/// Where a contact point is on B's surface.
inline Vec2d pointOnB(const ContactPoint& point, Vec2 normal) {
    return widen(point.point) - widen(normal) * widen(point.depth / 2);
}

/// Manifolds here lead from the shape to the part.
template <class = void>
class ExposedContact {
public:
    /// All three are borrowed.
    ExposedContact(const Solid& solid, const ConvexProxy& shape, const Part& part, float tolerance, float margin)
        : solid_(solid), shape_(shape), part_(part), convex_(convexOf(part.shape)), tolerance_(widen(tolerance)),
          margin_(margin) {}

    /// `alone` is the manifold of the shape and the part by themselves. If the shape is an outline's edge, it has no
    /// middle of its own to speak of, and `toMiddle` leads from it into that outline.
    FLATLAND_NOINLINE std::optional<Manifold> from(const Manifold& alone, Vec2d toMiddle = {0, 0}) const {
        if (part_.isEnclosed) return std::nullopt;
        if (const std::optional<Manifold> kept = ifExposed(alone)) return kept;

        std::optional<Manifold> best;
        for (ConvexProxy::Lap lap = convex_.lapFromLeft(); !lap.done(); lap.advance()) {
            const std::optional<Manifold> onFace = contactOnFace(lap.edge(), shape_.middle() + toMiddle);
            if (onFace && (!best || onFace->depth < best->depth)) best = onFace;
        }
        // A shape that is clear of the part is behind such a face only by reaching round its end, as at a sharp tip.
        if (best && widen(alone.depth) < -tolerance_ && widen(best->depth) > tolerance_) return std::nullopt;
        return best && !hasShallowerNeighbour(*best) ? best : std::nullopt;
    }

    /// Step 1 by itself.
    std::optional<Manifold> ifExposed(const Manifold& manifold) const {
        return isNormalOfSolid(manifold) ? exposedStretchOf(manifold, -widen(manifold.normal)) : std::nullopt;
    }

    /// The same for a part that is the incident one. As in any flat contact, its face may be tilted from the normal.
    std::optional<Manifold> ifIncidentExposed(const Manifold& manifold) const {
        if (const std::optional<Manifold> kept = ifExposed(manifold)) return kept;
        const ProxyEdge face = convex_.faceToward(-widen(manifold.normal));
        const Vec2d outward = outwardNormal(face.to - face.from);
        const bool liesFlat = std::abs(cross(outward, widen(manifold.normal))) <
                              -widen(flatContactSlope) * dot(outward, widen(manifold.normal));
        return liesFlat ? exposedStretchOf(manifold, outward) : std::nullopt;
    }

private:
    /// The face of the part that has this normal, if there is one.
    Maybe<Border> faceWith(Vec2d outward) const {
        const ProxyEdge face = convex_.faceToward(outward);
        const Vec2d along = (face.to - face.from).normalized(), lift = outward * convex_.radius();
        if (along == Vec2d{0, 0} || !(std::abs(dot(along, outward)) <= widen(errorBoundFor(1)))) return std::nullopt;
        return Border{face.from + lift, face.to + lift};
    }

    /// A face has just its own normal. Any other must come from a corner, and be one that the solid has there.
    bool isNormalOfSolid(const Manifold& manifold) const {
        const Vec2d outward = -widen(manifold.normal);
        if (faceWith(outward)) return true;
        const bool secondIsDeeper = manifold.count == 2 && manifold.points[1].depth > manifold.points[0].depth;
        const Vec2d point = pointOnB(manifold.points[secondIsDeeper ? 1 : 0], manifold.normal);
        return convex_.reach(point, outward) + convex_.radius() <= tolerance_ * widen(cornerReach) &&
               wayToOpenAbove(point, outward) && isNormalAt(solid_, point, outward, tolerance_);
    }

    std::optional<Manifold> contactOnFace(const ProxyEdge& face, Vec2d middle) const {
        const Vec2d outward = outwardNormal(face.to - face.from);
        if (!(dot(middle - face.from, outward) - convex_.radius() >= -tolerance_)) return std::nullopt;
        const Clip clip = contactClipOf(shape_, convex_, -outward);
        if (!clip.reaches(clip.deepest()) || !(clip.deepest() >= -margin_)) return std::nullopt;
        // The deeper end may be buried, so the other is kept for now, however far off it is.
        return exposedStretchOf(*clip.manifold(clip.deepest(), -FLT_MAX), outward);
    }

    /// Moves each end in to where the surface that faces `outward` is exposed, and keeps those that are within the
    /// margin.
    std::optional<Manifold> exposedStretchOf(const Manifold& whole, Vec2d outward) const {
        const Maybe<Border> face = faceWith(outward);
        Manifold kept = whole;
        kept.count = 0;
        bool moved = false;
        for (std::size_t i = 0; i < static_cast<std::size_t>(whole.count); ++i) {
            ContactPoint end = whole.points[i];
            const ContactPoint& other = whole.points[whole.count == 2 ? 1 - i : i];
            const Vec2d start = pointOnB(end, whole.normal), line = pointOnB(other, whole.normal) - start;
            if (!isExposedAt(start, outward, face)) {
                const Maybe<Vec2d> way = wayToOpenAbove(start, outward, line);
                if (!way || *way == Vec2d{0, 0} || !isExposedAt(start + *way, outward, face)) return std::nullopt;
                const float share = narrow(way->length() / line.length());
                end = {lerp(end.point, other.point, share), end.depth + (other.depth - end.depth) * share, end.feature};
                moved = true;
            }
            if (end.depth >= -margin_) kept.points[static_cast<std::size_t>(kept.count++)] = end;
        }
        if (kept.count == 0 || isBehindWall(kept)) return std::nullopt;
        if (moved)
            kept.depth = maxOf(kept.points[0].depth, kept.points[static_cast<std::size_t>(kept.count - 1)].depth);
        return kept;
    }

    /// A Segment or a Capsule has a face on each side. In a chain, the one that lies behind the next link from the
    /// shape's middle is the inside of the level. A link that is joined to no other has no inside.
    FLATLAND_COLD bool isBehindWall(const Manifold& manifold) const {
        const auto isLink = [](const Part& part) { return !part.isEdge() && part.shape.rank() == rankOf<Capsule>; };
        if (!isLink(part_)) return false;
        const Vec2d first = pointOnB(manifold.points[0], manifold.normal);
        const Vec2d last = pointOnB(manifold.points[static_cast<std::size_t>(manifold.count - 1)], manifold.normal);
        const Vec2d target = (first + last) / 2 - widen(manifold.normal) * tolerance_;
        const Vec2d line = target - shape_.middle();
        // It stops short, so as not to take the link beside this one for a wall.
        const double share = 1 - clearOfCorner * tolerance_ / line.length();
        const auto isOtherLink = [&](const Part& other) { return isLink(other) && other.member != part_.member; };
        const auto isJoined = [&](const Part& other) {
            return isOtherLink(other) && separationOf(convex_, convexOf(other.shape)).gap <= tolerance_;
        };
        return share > 0 && runsIntoPart(solid_, shape_.middle(), line * share, isOtherLink) &&
               anyPartNear(solid_, part_.bounds(), narrow(tolerance_), isJoined);
    }

    Maybe<Vec2d> wayToOpenAbove(Vec2d point, Vec2d outward, Vec2d line = {0, 0}) const {
        return wayToOpen(solid_, point + outward * tolerance_, line, tolerance_, &part_);
    }

    bool isExposedAt(Vec2d point, Vec2d outward, const Maybe<Border>& face) const {
        if (!face) return wayToOpenAbove(point, outward).has_value();
        // The foot of a wall is on the floor, so look a step along the face each way, too.
        const auto isOpenToward = [&](Vec2d end) {
            const double step = minOf((end - point).length(), 2 * widen(cornerReach) * tolerance_);
            return wayToOpenAbove(point, outward, (end - point).normalized() * step).has_value();
        };
        if (!isOpenToward(face->from) && !isOpenToward(face->to)) return false;

        // Close to a corner, a buried face is close to the open as well.
        const bool nearFrom = (face->from - point).lengthSq() < (face->to - point).lengthSq();
        const Vec2d corner = nearFrom ? face->from : face->to, along = (nearFrom ? face->to : face->from) - corner;
        const double clear = minOf(longestCrack * tolerance_, along.length() / 2);
        return (point - corner).length() > clear || wayToOpenAbove(corner + along.normalized() * clear, outward) ||
               isNormalAt(solid_, corner, outward, tolerance_);
    }

    bool hasShallowerNeighbour(const Manifold& manifold) const {
        const Vec2d outward = -widen(manifold.normal);
        const ProxyEdge face = convex_.faceToward(outward);
        for (const Vec2d end : {face.from, face.to}) {
            if (separationOf(shape_, ConvexProxy(end)).gap > convex_.radius() + widen(margin_) + tolerance_) continue;
            const ExposedCorner corner(solid_, end + outward * convex_.radius(), outward * widen(worldEdge),
                                       tolerance_);
            for (const ExposedFace& next : corner.faces())
                if (corner.nearlyAdmits(outward) &&
                    overlapAlong(convex_, shape_, next.normal) < widen(manifold.depth) - tolerance_)
                    return true;
        }
        return false;
    }

    const Solid& solid_;
    const ConvexProxy& shape_;
    const Part& part_;
    ConvexProxy convex_;
    double tolerance_;
    float margin_;
};

/// The manifold of a shape and a part by themselves, on the exact path.
inline std::optional<Manifold> contactAlone(const ConvexProxy& shape, const Part& part, float margin) {
    const ConvexProxy convex = convexOf(part.shape);
    const Separation apart = separationOf(shape, convex);
    return collideExactly(shape, convex, apart, apart.gap <= 0, margin);
}

/// ExposedContact, for a caller that has no manifold yet.
template <class = void>
std::optional<Manifold> exposedContactOf(const Solid& solid, const ConvexProxy& shape, const Part& part,
                                         float tolerance, float margin) {
    const std::optional<Manifold> alone = contactAlone(shape, part, margin);
    return alone ? ExposedContact(solid, shape, part, tolerance, margin).from(*alone) : std::nullopt;
}

}  // namespace flatland::detail
