// Which of the options apply to one move in a side view.
//
//                           snaps          steps   follows a slope down   stands on edges    corrects corners
//     walking               yes            yes     yes                    yes                no
//     falling               no             no      once it has landed     if it lands on it  no
//     rising                no             no      no                     no                 yes
//     moveAndSlide          even rising    yes     with a step height     yes                if it rises
//                                                  or a constant speed
//
// Only a mover that is given a snap distance or a step height ever stands on an edge.
#pragma once

#include "../character_mover.hpp"

namespace flatland::detail {

/// What the caller knows of the mover. moveAndSlide knows nothing, and goes by the options alone.
enum class Gait { unknown, walking, airborne };

struct WalkRules {
    Gait gait;
    bool rises;
    float snapDistance, stepHeight, cornerCorrection;
    float deepestOnEdge;  // how far below an edge its feet may be while it stands on it
    bool hugsGround;      // it follows the ground downhill, even where its motion would leave it

    WalkRules(const SlideOptions& options, Gait known, bool isRising)
        : gait(known), rises(isRising), snapDistance(gait == Gait::airborne ? 0 : usableLength(options.snapDistance)),
          stepHeight(gait == Gait::airborne || rises ? 0 : usableLength(options.stepHeight)),
          cornerCorrection(rises ? usableLength(options.cornerCorrection) : 0),
          deepestOnEdge(rises ? 0 : maxOf(usableLength(options.snapDistance), usableLength(options.stepHeight))),
          hugsGround(!rises && (gait != Gait::unknown || stepHeight > 0 || options.constantSpeed)) {}

    bool standsOnEdges() const { return deepestOnEdge > 0; }
};

}  // namespace flatland::detail
