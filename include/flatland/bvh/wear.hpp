// How worn the broad phase's tree is, and so how much of its successor each catch-up must pack. The aim is an even
// cost: like edits pay alike, and the successor is ready before the tree is slow or out of nodes.
//   - Edits that are taken one by one run up a debt of work, which the edits after them pay off.
//   - Refits pay by how fast the nodes are stretching.
// A node's stretch is how much its box has grown, as a share of its least size. A tree with a high mean stretch is
// slack.
#pragma once

#include "../math/scalar.hpp"

#include <cstddef>
#include <cstdint>

namespace flatland::detail {

/// Work is in a Budget's steps. `whole` is what it takes to pack a successor.
template <class = void>
class Wear {
public:
    /// At this mean stretch of the nodes, it is too late to wait for a successor.
    static constexpr float ruinedStretch = 0.5F;

    void noteNudges(std::size_t count) { debt_ += stepsANudge * steps(count); }
    void noteReinsertions(std::size_t count) { debt_ += stepsAReinsertion * steps(count); }

    /// The fewer nodes are spare, the more a split counts for, so the successor is ready before they run out.
    void noteSplits(std::size_t count, std::size_t spareNodes, std::int64_t whole) {
        if (count > 0) debt_ += 2 * whole / steps(spareNodes + 1) * steps(count);
    }

    /// The first refit of a successor says nothing of the rate, since its boxes are some refits old.
    void noteRefit(float stretch, bool isFirst) {
        if (!isFirst) stretchARefit_ = maxOf(stretch - stretch_, 0.0F);
        stretch_ = stretch;
    }

    /// For a tree that is newly packed.
    void forget() {
        debt_ = 0;
        stretch_ = 0;
    }

    /// What a refit pays. The successor is begun in time to be ready when the tree goes slack. Its own copies go stale
    /// at the same rate, so the faster the stretching, the fewer refits its packing is spread over.
    std::int64_t dueForRefit(bool isBegun, std::int64_t whole) const {
        const float toCome = stretchARefit_ * mostRefits;
        if (!isBegun && stretch_ < slackStretch - minOf(toCome, slackStretch)) return 0;
        const float refits = toCome > slackStretch ? maxOf(slackStretch / stretchARefit_, fewestRefits) : mostRefits;
        return whole / static_cast<std::int64_t>(refits) + 1;
    }

    /// Takes what some edits pay off the debt, which is nothing until a successor is worth beginning. Splits come in
    /// bursts, so the debt is spread over about `spread` edits.
    std::int64_t takeDueForEdits(std::size_t edits, std::size_t spread, bool isBegun, std::int64_t whole) {
        if (!isBegun) {
            if (debt_ < whole / 8) return 0;
            debt_ /= 8;  // most is forgiven, so that the cost starts gently
        }
        debt_ = minOf(debt_, 2 * whole);  // more than enough, and too little to overflow
        const std::int64_t due = debt_ * steps(edits) / steps(edits + spread);
        debt_ -= due;
        return due;
    }

private:
    static constexpr std::int64_t stepsANudge = 8, stepsAReinsertion = 48;
    /// Past this mean stretch, a successor soon pays for itself.
    static constexpr float slackStretch = 0.15F;
    /// How many refits the packing of a successor is spread over.
    static constexpr float fewestRefits = 2, mostRefits = 14;

    static std::int64_t steps(std::size_t count) { return static_cast<std::int64_t>(count); }

    std::int64_t debt_ = 0;
    float stretch_ = 0, stretchARefit_ = 0;  // at the last refit, and how much that one had added
};

}  // namespace flatland::detail
