// The queries on two shapes: any bits must do no harm, and shapes on a grid must keep every law.
#include "../query/pair_laws.cpp"
#include "operands.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace flatland::test;
    OperandReader reader({data, size});
    const Operand a = reader.operand(), b = reader.operand();
    const float margin = reader.size();
    if (reader.isRaw()) {
        askEveryPairQuery(a, b, margin);
    } else {
        stopIfBroken(brokenPairLaws(a, b, reader.rigour()));
        stopIfBroken(brokenCollideLaws(a, b, margin, reader.rigour()));
    }
    return 0;
}
