// Every contact of a moving shape with many targets.
#pragma once

#include "../composite/cast/contact_lists.hpp"
#include "../composite/shape_list.hpp"

#include <vector>

namespace flatland {

/// Replaces `out` with every contact at the first time of impact, such as both walls of a corner. A flat contact gives
/// both its ends. Contacts within the tolerance of each other along the path all get that one `t`, and come in order of
/// id, which is the target's index. A mover with no width does not slip between two flush targets.
template <ShapeOrPoint A = Vec2, ShapeRange Targets>
void shapeCastEarliest(const A& moving, Vec2 motion, const Targets& targets, std::vector<CastContact>& out) {
    detail::withSolid(targets, [&](const detail::Solid& solid) {
        detail::castEarliest(detail::checkedConvex(moving), motion, solid, out);
    });
}

/// Replaces `out` with the first contacts with every target along the whole path, as for a piercing shot. They are in
/// order of `t` and then of id.
template <ShapeOrPoint A = Vec2, ShapeRange Targets>
void shapeCastAll(const A& moving, Vec2 motion, const Targets& targets, std::vector<CastContact>& out) {
    detail::withSolid(targets, [&](const detail::Solid& solid) {
        detail::castAll(detail::checkedConvex(moving), motion, solid, out);
    });
}

}  // namespace flatland
