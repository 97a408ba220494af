// The outline functions: any bits must do no harm, and drawings on a grid must keep every law.
#include "../outline/outline_laws.hpp"

#include <flatland/shapes/transformed.hpp>

#include <cstring>

namespace flatland::test::outline {
namespace {

using Bytes = std::span<const std::uint8_t>;

constexpr std::size_t mostPoints = 48;

/// A byte is a point, its two halves taken modulo `width`. The byte 255 starts a hole.
Drawing onGrid(Bytes bytes, unsigned width) {
    Drawing drawing{{{}}};
    for (const unsigned byte : bytes.first(std::min(bytes.size(), mostPoints))) {
        if (byte == 255) drawing.rings.emplace_back();
        else
            drawing.rings.back().points.push_back(
                {static_cast<float>(byte / 16 % width), static_cast<float>(byte % 16 % width)});
    }
    return drawing;
}

/// The grid's lines are moved to where any sixteen floats say, which keeps it full of ties.
Drawing ofRawBits(Bytes bytes) {
    std::array<float, 16> values{};
    const std::size_t used = std::min(bytes.size() / 2, sizeof values);
    if (used > 0) std::memcpy(values.data(), bytes.data(), used);
    Drawing drawing = onGrid(bytes.subspan(used), 16);
    for (Polygon& ring : drawing.rings)
        for (Vec2& point : ring.points)
            point = {values[static_cast<std::size_t>(point.x)], values[static_cast<std::size_t>(point.y)]};
    return drawing;
}

void stopIf(Complaint complaint, const Drawing& drawing, float amount) {
    if (complaint.empty()) return;
    std::fprintf(stderr, "Broken: %s\n%s%s\n", std::string(complaint).c_str(), drawing.source().c_str(),
                 text(amount).c_str());
    std::abort();
}

void checkGrid(Drawing drawing, unsigned mode, std::uint8_t size) {
    stopIf(gridComplaint(drawing), drawing, 0);
    const float quarters = static_cast<float>(size % 16 + 1) / 4;
    stopIf(simplifyComplaint(drawing.outline(), quarters), drawing, quarters);

    // Turned, the grid's ties become near misses. Far away, its cells are a few floats wide.
    Polygon& outline = drawing.rings[0];
    if (mode % 2 == 1) outline = transformed(outline, Transform{{0.1F, -3}, {0.6F, 0.8F}});
    if (mode / 2 == 1) outline = translated(outline, {3e5F, -1e6F});
    const float amount = size < 128 ? quarters : std::ldexp(quarters, 7 - (size - 128) / 4);
    stopIf(inflateComplaint(outline, amount), drawing, amount);
}

}  // namespace
}  // namespace flatland::test::outline

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace flatland::test::outline;
    constexpr std::size_t header = 1 + sizeof(float);
    if (size < header) return 0;
    const Bytes rest(data + header, size - header);
    if (data[0] < 192) {
        checkGrid(onGrid(rest, 3 + data[0] / 4U % 14), data[0] % 4U, data[1]);
        return 0;
    }
    float amount = 0;
    std::memcpy(&amount, data + 1, sizeof amount);
    const Drawing drawing = ofRawBits(rest);
    flatland::test::assertionFrom([&] {
        stopIf(wildComplaint(drawing, amount), drawing, amount);
        return 0;
    });
    return 0;
}
