// Every tolerance in the library. Each is a share of the lengths at hand, so none depends on the unit.
#pragma once

#include "vec2.hpp"

namespace flatland::detail {

/// The most that one rounding changes a float, as a share of it.
inline constexpr float roundoff = 0x1p-24F;

/// The promised accuracy `tol` of a query whose shapes, and path if any, fill the box from `low` to `high`. Its first
/// part pays for arithmetic on differences, and its second for storing a coordinate as a float.
inline float toleranceOf(Vec2 low, Vec2 high) {
    const float size = maxOf(high.x - low.x, high.y - low.y);
    const float magnitude = maxOf(maxOf(-low.x, -low.y), maxOf(high.x, high.y));
    return 2e-6F * size + 2.5e-7F * magnitude;
}

/// More than the tolerance of shapes that fit within `span`, and within `magnitude` of the origin; and quicker to get.
constexpr float toleranceBound(float span, float magnitude) { return 2e-6F * span + 2.5e-7F * magnitude; }

/// A float cast knows the magnitude of one corner only. The rest may lie a whole span further out, which adds an eighth
/// to toleranceBound. This factor covers that twice over.
inline constexpr float castClearanceFactor = 1.25F;

/// A cast must call a depth of tol/4 touching and one of tol inside. Dividing at this share of tol leaves room for
/// rounding on both sides.
inline constexpr float touchingShare = 0.5F;

/// A character may be left this share of its own tol deep: so little that no cast, however short, finds it inside. It
/// must not sink into a large shape by that shape's tol, or the next tile would be a step.
inline constexpr float restingShare = touchingShare / 2;

/// A cast stops short by this share of each number that translated(mover, motion * t) rounds: one rounding, and a
/// little.
inline constexpr float castRounding = 1.125F * roundoff;

/// A slab test in float stops short by this share of the gap as well: its own five roundings, that of motion * t, and
/// two to spare.
inline constexpr float slabRounding = 8 * roundoff;

/// To a cast that turns, a depth up to tol must count as touching, and one of 4 tol as inside. Its estimate of tol may
/// be up to twice too large. A step may sink a corner by `sinkingShare` more, to get past the line between the two.
inline constexpr float turningTouchingShare = 1.25F;
inline constexpr float sinkingShare = 0.5F;

/// Shapes that turn touch anywhere in a band that is tol deep. A step aims this share of the way up it: clear of its
/// own rounding, and with the rest for falling short.
inline constexpr float arrivalShare = 0.25F;

/// A point that turns has hit a thin wall once it has lost this share of the gap that it needs, or that it began with.
inline constexpr double thinWallShare = 0.25;

/// How far transformed(local, transformAt(sweep, t)) can be from its true place. The motion, the position and each
/// corner are rounded on both axes, and `magnitudes` is the sum of theirs. The axis and its products are off by a share
/// of the `arm` from the pivot, and an OBB's angle and corners by a share of its size.
constexpr float placingErrorFor(float magnitudes, float arm, float size) {
    return roundoff * (1.5F * magnitudes + 3 * arm + 4 * size);
}

/// The error bound of a short chain of float operations, as a share of the lengths that went into it.
inline constexpr float relativeErrorBound = 16 * roundoff;

/// The same bound as a count of floats. A step from one float to the next is at least one roundoff.
inline constexpr unsigned errorBoundInSteps = 16;

/// How far a gap worked out in float may be from the truth, for shapes that fit within `span`. Closer calls than this
/// take the exact path.
constexpr float errorBoundFor(float span) { return relativeErrorBound * span; }

/// The square of a length plus its error bound, with no square root: (length + error)^2 is at most
/// length^2 * (1 + k) + error^2 * (1 + 1/k) for any k. The first number is 1 + k. The second, times the summed squared
/// lengths of two capsules' spines, is more than the second term.
inline constexpr float roughSquareFactor = 1 + 0x1p-8F;
inline constexpr float roughSquareErrorShare = 0x1p-28F;

/// The error bound of a cross product of two float differences, as a share of the sizes of its two products: three
/// roundings, and one to spare.
inline constexpr float turnErrorShare = 4 * roundoff;

/// That bound for any points in a box of this size. It overflows if their cross products can.
constexpr float turnErrorWithin(Vec2 size) { return size.x * size.y * 2 * turnErrorShare + FLT_MIN; }

/// A turn whose triangle is this many tolerances high, from every side, is no work of rounding. Each point of an
/// outline that passes for convex is within two tolerances of its place on the hull, and so can undo at most four.
inline constexpr double clearTurnHeight = 8;

/// A ray hit that is past the ray's end by this share of its distance may be so by rounding alone, and counts.
inline constexpr float rayEndSlack = 4 * roundoff;

/// Two float results that should be the same length count as equal within this. It is a quarter of the error bound, so
/// that it stays under tol even where `span` is several times the query's true size.
constexpr float slackWithin(float span) { return 4 * roundoff * span; }

/// The float kernels multiply squared lengths together. A shape with an edge shorter than this could underflow there,
/// and takes the exact path, which gives the same answers.
inline constexpr float shortestLaneEdge = 0x1p-21F;
inline constexpr float shortestLaneEdgeSq = shortestLaneEdge * shortestLaneEdge;

/// A point nearer than this to a corner gives no direction from it in the float kernels: its square could underflow.
inline constexpr float leastLaneOffset = shortestLaneEdge * roundoff;

/// The swept SAT divides each gap by how much the motion closes it. An edge that is not approached divides by this
/// instead of by zero. It is one rounding of the least product of an edge and a motion that the lanes take.
inline constexpr float leastClosing = shortestLaneEdgeSq * roundoff;

/// Two capsules are clipped for a second contact point only if the sine of the angle between them is under this, about
/// one degree. One that rests on another then has two points, and other pairs do not pay for the clip.
inline constexpr float nearlyParallelSine = 1.0F / 64;

/// A float cosine cannot tell faces apart across a corner that turns by less than this, in radians. A shape with such a
/// corner takes the exact path too.
inline constexpr float flattestLaneCorner = 0x1p-9F;

/// How far an OBB's corner may be from where an exact sine and cosine would put it, as a share of half.x + half.y.
inline constexpr float boxCornerError = 6 * roundoff;

/// Two contacts at one point are the same contact if the square of the difference of their normals is under this.
inline constexpr float sameNormalSq = 1e-6F;

/// A direction counts as a unit vector when its squared length is this near to 1: loose enough for one that was typed
/// with four digits.
inline constexpr float unitLengthSlack = 1e-3F;

/// A contact within this many tolerances of a corner is at the corner: its point and the corner may each be off by one.
inline constexpr float cornerReach = 2;

/// To see which side of an outline's edge is solid, a point is tried this share of the tolerance off it: far more than
/// double's rounding, and far less than any notch that floats can draw.
inline constexpr double sideProbeShare = 0x1p-10;

/// A mover with no width fits in the seam between flush parts. To be free it must keep this share of the tolerance
/// clear of them, which is more than touching and less than the promised accuracy.
inline constexpr float thinClearanceShare = 0.75F;

/// A character stands on ground that is within this share of its own size: the rounding of a fall of 500 times that.
inline constexpr float standingShare = 0x1p-14F;

/// A slope that is drawn at a character's very limit is ground. Its cosine may be this much under: four roundings in
/// the normal, and four in the limit's own cosine.
inline constexpr float slopeLimitSlack = 8 * roundoff;

/// A surface whose normal has less than this along a character's up, either way, is a wall, whatever its options say.
inline constexpr float wallUprightness = 1e-3F;

/// Something that is up to this many times as long as it is wide is a speck or a wedge, and not a sliver or a crack.
inline constexpr double sliverAspect = 16;

/// 1 + dot(in, out) for the unit normals at a corner of 10 degrees. A sharper one has its mitre found with more care.
inline constexpr double leastBluntness = 1.0 / 64;

/// A mitre worked out in float is off by at most this share of the amount, times its sharpness: 1 / |in + out|^2. Of
/// the roundings, 15 are in the normals, 36 in scaling their sum, and 6 in storing the tip.
inline constexpr float mitreErrorShare = 60 * roundoff;

/// Twice that error must be within tol: 120 roundoff * amount * sharpness <= 2e-6 * size. The result's size is at least
/// 2 * amount + edge / sqrt(2). So the sharpness may be up to the first of these, plus the second times edge / amount.
inline constexpr float freeSharpness = 0.55F;
inline constexpr float sharpnessPerLength = 0.19F;

/// A float mitre takes the fourth power of a length, which must not overflow.
inline constexpr float longestMitredEdge = 0x1p30F;

/// A mitre is found by sliding along one edge only if the other is at least this steep to it. Rounding across the first
/// then moves the tip by at most eight times as much.
inline constexpr double leastSlidingSine = 1.0 / 8;

/// Unless it is given a tolerance, a polygon that stands for an arc may be this share of the radius outside it.
inline constexpr float usualBulge = 1.0F / 500;

/// In cells of the overlay's grid, the widest ring that rounding alone can open: two edges each move by half a
/// diagonal.
inline constexpr double widestSliver = 1.42;

/// In the same cells, the most that the overlay moves a point to take out a kink or to close a crack.
inline constexpr double mostOverlaySlack = 2;

/// In the same cells, the narrowest figure whose sides are welded to its neighbours'. Beside a narrower one, a gap of
/// one cell may be meant.
inline constexpr std::uint32_t narrowestWelded = 256;

/// In growing a region, a mitre with no limit of its own may reach this many times as far out as anything else.
inline constexpr double furthestMitreFactor = 1000;

/// A place this many tolerances from a corner is clear of all that rounding has done there.
inline constexpr double clearOfCorner = 16;

/// Where a buried face comes up to the surface at a fine angle, it runs within the tolerance of the open for a while.
/// Whether a face is exposed is seen this many tolerances from its corner, which tells angles of a tenth of a degree.
inline constexpr double longestCrack = 256;

/// However long the path, partAt takes a point for a hit on a part only within this share of its width plus height.
inline constexpr double furthestHitShare = 0x1p-7;

/// To name a contact, two faces lie flat if their slope is under this, about 9 degrees; and one is the longer if it is
/// this many times the other. Both are numbers that nobody draws, so that no shape comes to rest on either.
inline constexpr float flatContactSlope = 0.1625F;
inline constexpr float longerFaceRatio = 1.46F;

/// To contacts, a point of an outline is collinear if it is within this share of the tolerance of its neighbours' line:
/// about the most that rounding moves the three apart.
inline constexpr float straightShare = 0.5F;

}  // namespace flatland::detail
