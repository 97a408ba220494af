// The broad phase's tree under steady churn, checked node by node.
#include "../support/allocations.hpp"
#include "../support/random.hpp"

#include <flatland/bvh/dynamic_bvh.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <vector>

namespace flatland::test {
namespace {

/// What a walk of the whole tree finds.
struct TreeSurvey {
    std::vector<Id> ids;  // in the order of the leaves
    std::uint32_t lastNode = 0;
    float size = 0;  // the sum of the nodes' half-perimeters, which the work of a query goes by
    bool isSound = true;

    explicit TreeSurvey(const detail::DynamicBvh<>& tree) {
        if (tree.view().root != noId) walk(tree, tree.view().root);
    }

private:
    void walk(const detail::DynamicBvh<>& tree, detail::NodeRef ref) {
        lastNode = std::max(lastNode, detail::numberOf(ref));
        const detail::BvhNode& node = tree.view()[ref];
        for (unsigned lane = 0; lane < 4; ++lane) {
            const std::uint32_t child = node.children[lane];
            const detail::Extent extent = node.extent(lane);
            if (child == noId) {
                isSound = isSound && extent.box == detail::noBox && extent.layers == 0;
            } else if (detail::isLeaf(ref)) {
                ids.push_back(child);
                isSound = isSound && extent.box == tree.box(child) && extent.layers == tree.layers(child);
            } else {
                const detail::Extent below = tree.view()[child].extent();
                isSound =
                    isSound && merged(extent.box, below.box) == extent.box && (below.layers & ~extent.layers) == 0;
                size += detail::halfPerimeterOf(extent.box);
                walk(tree, child);
            }
        }
    }
};

/// What is done to the items in each frame.
struct ChurnRates {
    std::size_t toggles, moves, jumps;
    float speed;
    int frames;
    bool setsAll = false;  // even those that have not moved
};

struct ChurningTree {
    static constexpr Id count = 700;
    static constexpr float reach = 32;

    detail::DynamicBvh<> tree;
    Random random{1};
    std::vector<Vec2> places, headings;

    ChurningTree() {
        tree.makeRoom(count);
        for (Id id = 0; id < count; ++id) {
            places.push_back(random.point(reach));
            headings.push_back(random.point(1));
            tree.set(id, sides(id), 1);
        }
    }

    detail::Float4 sides(Id id) const { return detail::sidesOf(boxFromCenter(places[id], {0.5F, 0.5F})); }

    void frame(const ChurnRates& rates) {
        for (std::size_t i = 0; i < rates.toggles; ++i) {
            const auto id = static_cast<Id>(random.below(count));
            tree.setLayers(id, random.oneIn(8) ? 0 : 1U << random.below(2));
        }
        for (Id id = 0; id < rates.moves; ++id) {
            places[id] += headings[id] * rates.speed;
            if (std::max(std::abs(places[id].x), std::abs(places[id].y)) > reach) headings[id] = -headings[id];
            tree.move(id, sides(id));
        }
        for (Id id = 0; id < count && rates.setsAll; ++id) tree.move(id, sides(id));
        for (std::size_t i = 0; i < rates.jumps; ++i) {
            const auto id = static_cast<Id>(random.below(count));
            places[id] = random.point(reach);
            tree.move(id, sides(id));
        }
        tree.view();
    }

    bool isRight() const {
        TreeSurvey survey(tree);
        std::vector<bool> isHeld(count);
        for (const Id id : survey.ids) isHeld[id] = true;
        std::size_t present = 0;
        for (Id id = 0; id < count; ++id) {
            present += isHeld[id] ? 1U : 0U;
            survey.isSound = survey.isSound && isHeld[id] == (tree.layers(id) != 0);
        }
        return survey.isSound && present == survey.ids.size();
    }
};

constexpr std::array<ChurnRates, 6> steadyChurns{{{4, 0, 2, 0, 150},
                                                  {0, 20, 0, 0.5F, 100},
                                                  {0, 0, 12, 0, 60},
                                                  {0, 700, 0, 0.1F, 60},
                                                  {2, 700, 2, 0.03F, 40},
                                                  {0, 7, 0, 1, 90, true}}};

TEST_CASE("steady churn keeps the tree right and tight, and never packs it in one go") {
    for (const ChurnRates& rates : steadyChurns) {
        CAPTURE(rates.frames);
        ChurningTree churn;
        const TreeSurvey fresh(churn.tree);
        std::uint32_t lastNode = fresh.lastNode;
        int successors = 0;
        for (int frame = 0; frame < rates.frames; ++frame) {
            const detail::BvhNode* const nodes = churn.tree.view().nodes;
            REQUIRE(allocationsIn([&] { churn.frame(rates); }).count == 0);
            const TreeSurvey now(churn.tree);
            REQUIRE((now.isSound && now.size < 1.5F * fresh.size));
            // A successor has nodes of its own. Packing in one go would start again in the same ones.
            if (churn.tree.view().nodes == nodes) REQUIRE(now.lastNode + 3 >= lastNode);
            else ++successors;
            lastNode = now.lastNode;
        }
        CHECK(successors >= 2);
        CHECK(churn.isRight());
    }
}

TEST_CASE("a tree that is copied while its successor is under way goes on in the same order") {
    ChurningTree churn;
    Random random(2);
    for (int round = 0; round < 40; ++round) {
        ChurningTree copy = churn;
        const ChurnRates& rates = steadyChurns[random.below(steadyChurns.size())];
        for (int frame = 0; frame < 3; ++frame) {
            churn.frame(rates);
            copy.frame(rates);
        }
        REQUIRE(TreeSurvey(copy.tree).ids == TreeSurvey(churn.tree).ids);
        REQUIRE(churn.isRight());
    }
}

}  // namespace
}  // namespace flatland::test
