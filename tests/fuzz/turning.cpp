// Casts that turn: any bits must do no harm, and shapes on a grid must keep every law.
#include "../query/turning_laws.cpp"
#include "operands.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace flatland;
    using namespace flatland::test;
    OperandReader reader({data, size});
    const auto sweep = [&reader] {
        const Vec2 position = reader.point(), axis = reader.point();
        const Vec2 unitAxis = axis == Vec2{0, 0} ? Vec2{1, 0} : axis.normalized();
        return Sweep{{position, reader.isRaw() ? axis : unitAxis}, reader.point() * 2, reader.number() * 0.78539816F};
    };
    const Shape mover = reader.shape(), target = reader.shape();
    const Sweep ofMover = sweep(), ofTarget = reader.below(2) == 0 ? Sweep{} : sweep();
    if (!reader.isRaw()) {
        stopIfBroken(brokenTurningLaws(mover, ofMover, target, ofTarget));
        return 0;
    }
    assertionFrom([&] {
        timeOfImpact(mover, ofMover, target, ofTarget);
        World world;
        world.add(target);
        world.add(reader.shape());
        std::vector<CastContact> contacts;
        world.timeOfImpactAll(mover, ofMover, contacts);
        return world.timeOfImpact(mover, ofMover);
    });
    return 0;
}
