// Values for a debugger to show. After each "shows", tests/ide/run expects that text from gdb.
#include <flatland/flatland.hpp>

#include <vector>

namespace fl = flatland;

void stopHere() {}

int main() {
    // shows point: {1.5, -2}
    const fl::Vec2 point{1.5F, -2};

    // shows wedge: Result = {value = ConvexPolygon {{0, 0}, {4, 0}, {0, 3}}, radius 0.5}
    const fl::Result<fl::ConvexPolygon> wedge = fl::makeConvex({{0, 0}, {4, 0}, {0, 3}}, 0.5F);
    // shows dart: failed Result = {fault = flatland::Fault::notConvex, at = 2, other = 0}
    const auto dart = fl::makeConvex({{0, 0}, {4, 0}, {2, 1}, {0, 4}});

    // shows shapes[0]: Shape = {Segment = {a = {1, 2}, b = {3, 4}}}
    // shows shapes[1]: Shape = {Circle = {center = {1, 2}, radius = 3}}
    // shows shapes[2]: Shape = {AABB = {min = {1, 2}, max = {3, 4}}}
    // shows shapes[3]: Shape = {OBB = {center = {1, 2}, half = {3, 4}, angle = 0.25}}
    // shows shapes[4]: Shape = {Capsule = {a = {1, 2}, b = {3, 4}, radius = 5}}
    // shows shapes[5]: Shape = {ConvexPolygon = ConvexPolygon {{0, 0}, {4, 0}, {0, 3}}, radius 0.5}
    // shows shapes[6]: Shape = {Polygon = {points = std::vector of length 4, capacity 4 = {{0, 0}, {4, 0},
    const fl::Shape shapes[]{fl::Segment{{1, 2}, {3, 4}},
                             fl::Circle{{1, 2}, 3},
                             fl::AABB{{1, 2}, {3, 4}},
                             fl::OBB{{1, 2}, {3, 4}, 0.25F},
                             fl::Capsule{{1, 2}, {3, 4}, 5},
                             *wedge,
                             fl::Polygon{{{0, 0}, {4, 0}, {2, 1}, {0, 4}}}};

    // A value that is not in the program's memory, like one that `finish` returns.
    // shows $copy: Shape = {Polygon = {points = std::vector of length 4

    // shows nothing: empty Compound
    const fl::Compound nothing;

    // shows heap: Compound of 7 parts = {position = {10, 20}, axis = {1, 0}, [0] Segment = {a = {1, 2}, b = {3, 4}},
    // shows heap: [3] OBB = {center = {1, 2}, half = {3, 4}, angle = 0.25}, [4] Capsule = {a = {1, 2},
    // shows heap: [5] = ConvexPolygon {{0, 0}, {4, 0}, {0, 3}}, radius 0.5, [6] outline = {{0, 0}, {4, 0}, {2, 1},
    const fl::Compound heap = fl::translated(*fl::makeCompound(shapes), {10, 20});

    // shows cave: Result = {value = Compound of 9 edges = {position = {0, 0}, axis = {1, 0}, [0] outline = {{0, 0},
    // shows cave: [3] hole = {{1, 1}, {2, 1}, {1, 2}}, [6] outline = {{20, 0}, {29, 0}, {20, 9}}}}
    const auto cave = fl::makeCompound(std::vector<fl::Region>{
        {{{{0, 0}, {9, 0}, {0, 9}}}, {{{{1, 1}, {2, 1}, {1, 2}}}}}, {{{{20, 0}, {29, 0}, {20, 9}}}, {}}});

    stopHere();
    return point.x > 0 && !dart && cave && nothing.size() < heap.size() ? 0 : 1;
}
