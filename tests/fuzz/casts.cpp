// Ray casts and shape casts: any bits must do no harm, and shapes on a grid must keep every law.
#include "../query/cast_laws.cpp"
#include "operands.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace flatland;
    using namespace flatland::test;
    OperandReader reader({data, size});
    const Vec2 motion = reader.point() * 2;
    const float maxDistance = reader.below(2) == 0 ? FLT_MAX : reader.size();
    const Operand mover = reader.operand();
    std::vector<Shape> targets(1 + reader.below(3));
    for (Shape& target : targets) target = reader.shape();

    if (reader.isRaw()) {
        askEveryCast(mover, motion, targets, maxDistance);
    } else if (targets.size() > 1) {
        stopIfBroken(brokenContactLaws(mover, motion, targets));
    } else {
        if (const Vec2* origin = std::get_if<Vec2>(&mover))
            stopIfBroken(brokenRayLaws({*origin, motion.normalized()}, targets[0], maxDistance, reader.rigour()));
        stopIfBroken(brokenCastLaws(mover, motion, targets[0], reader.rigour()));
    }
    return 0;
}
