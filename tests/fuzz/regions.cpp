// The operations on regions: drawings on a grid must keep every law, and any bits must give a fault or a clean result.
#include "../regions/region_laws.hpp"
#include "operands.hpp"

namespace flatland::test::regions {
namespace {

Rings ringsFrom(OperandReader& read, Transform place) {
    Rings rings(read.below(4));
    for (Polygon& ring : rings)
        for (unsigned i = read.below(10); i > 0; --i) ring.points.push_back(transformed(read.point(), place));
    return rings;
}

void stopIf(const std::string& complaint, const Rings& a, const Rings& b, float amount) {
    if (complaint.empty()) return;
    std::fprintf(stderr, "Broken: %s\n%s, %s, %s\n", complaint.c_str(), sourceOf(a).c_str(), sourceOf(b).c_str(),
                 text(amount).c_str());
    std::abort();
}

void check(std::span<const std::uint8_t> bytes) {
    OperandReader read(bytes);
    // Turned, the grid's ties become near misses. Far away, its cells are a few floats wide.
    const Transform place{read.below(2) == 0 ? Vec2{0, 0} : Vec2{3e5F, -1e6F},
                          read.below(2) == 0 ? Vec2{1, 0} : Vec2{0.6F, 0.8F}};
    const float amount = read.number();
    const OffsetOptions options{static_cast<Join>(read.below(3)), 1 + read.size(), std::abs(amount) / 16};
    const Rings a = ringsFrom(read, place), b = ringsFrom(read, place);
    if (!read.isRaw()) stopIf(booleanComplaint(a, b), a, b, 0);

    for (const Result<Regions>& result : {subtracted(a, b), offset(a, amount, options)}) {
        if (!result && read.isRaw()) continue;
        stopIf(uncleanness(result), a, b, amount);
        for (const Region& region : *result)
            stopIf(triangulate(simplified(region, std::abs(amount))) ? "" : "simplified broke a Region", a, b, amount);
    }
}

}  // namespace
}  // namespace flatland::test::regions

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    flatland::test::assertionFrom([&] {
        flatland::test::regions::check({data, size});
        return 0;
    });
    return 0;
}
