// World beside Box2D's dynamic tree, on scenes of circles and boxes. Both sides make the exact test of each candidate
// with flatland's own functions, so the ratios are those of the indexes alone.
#include "memory.hpp"
#include "rows.hpp"

#include <flatland/flatland.hpp>

#ifdef FLATLAND_BENCH_BOX2D
#include <box2d/b2_dynamic_tree.h>
#endif

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace flatland::bench {
namespace {

/// Shapes about a metre across, one to six square metres, each drifting at up to 3 m/s.
class Crowd {
public:
    explicit Crowd(std::size_t count) : reach_(std::sqrt(1.5F * static_cast<float>(count))), bodies_(count) {
        test::Random random(count);
        for (Drifter& body : bodies_) body = {random.point(reach_), random.point(0.035F), random.uniform(0.3F, 0.8F)};
    }

    Id size() const { return static_cast<Id>(bodies_.size()); }
    float reach() const { return reach_; }
    Vec2 stepOf(Id id) const { return bodies_[id].step; }

    void place(Id id, Vec2 center) { bodies_[id].center = center; }

    /// It turns back at the edge, so that the scene stays as dense however long a benchmark runs.
    void advance(Id id) {
        Drifter& body = bodies_[id];
        body.center += body.step;
        if (std::abs(body.center.x) > reach_) body.step.x = -body.step.x;
        if (std::abs(body.center.y) > reach_) body.step.y = -body.step.y;
    }

    template <class Use>
    auto with(Id id, Use use) const {
        const Drifter& body = bodies_[id];
        if (id % 2 == 0) return use(Circle{body.center, body.half});
        return use(boxFromCenter(body.center, {body.half, 0.5F}));
    }
    AABB bounds(Id id) const {
        return with(id, [](const auto& shape) { return boundsOf(shape); });
    }

private:
    struct Drifter {
        Vec2 center, step;
        float half;
    };

    float reach_;
    std::vector<Drifter> bodies_;
};

class WorldIndex {
public:
    explicit WorldIndex(const Crowd& crowd) : crowd_(crowd) {
        for (Id id = 0; id < crowd.size(); ++id) crowd.with(id, [&](const auto& shape) { world_.add(shape); });
    }

    void update(Id id) {
        crowd_.with(id, [&](const auto& shape) { world_.set(id, shape); });
    }
    std::size_t overlapping(const AABB& region) const {
        std::size_t count = 0;
        world_.forEachOverlap(region, [&](Id) { ++count; });
        return count;
    }
    std::size_t hits(const Ray& ray, float length) const { return world_.raycast(ray, length) ? 1 : 0; }
    std::size_t pairs() const {
        std::size_t count = 0;
        world_.forEachPair([&](Id, Id) { ++count; });
        return count;
    }

private:
    const Crowd& crowd_;
    World world_;
};

#ifdef FLATLAND_BENCH_BOX2D
/// Pairs are found as Box2D's own world finds them: candidates are kept from frame to frame, and looked for again only
/// round a shape that has left its fattened box.
class Box2dIndex {
public:
    explicit Box2dIndex(const Crowd& crowd) : crowd_(crowd), proxies_(crowd.size()) {
        for (Id id = 0; id < crowd.size(); ++id)
            proxies_[id].number = tree_.CreateProxy(boxOf(crowd.bounds(id)), &proxies_[id]);
    }

    void update(Id id) {
        Proxy& proxy = proxies_[id];
        proxy.moved |= tree_.MoveProxy(proxy.number, boxOf(crowd_.bounds(id)), fromVec2<b2Vec2>(crowd_.stepOf(id)));
    }

    std::size_t overlapping(const AABB& region) const {
        std::size_t count = 0;
        query(boxOf(region), [&](Id id) { count += meets(region, id) ? 1U : 0U; });
        return count;
    }

    std::size_t hits(const Ray& ray, float length) const {
        std::size_t found = 0;
        Adapter search{[&](int proxy, float fraction) {
            const auto hit =
                crowd_.with(idOf(proxy), [&](const auto& shape) { return raycast(ray, shape, fraction * length); });
            found |= hit ? 1U : 0U;
            return hit ? hit->t / length : -1;
        }};
        tree_.RayCast(&search, {fromVec2<b2Vec2>(ray.origin), fromVec2<b2Vec2>(pointAt(ray, length)), 1});
        return found;
    }

    std::size_t pairs() {
        std::erase_if(candidates_,
                      [&](auto pair) { return proxies_[pair.first].moved || proxies_[pair.second].moved; });
        for (Id a = 0; a < crowd_.size(); ++a) {
            if (!proxies_[a].moved) continue;
            query(tree_.GetFatAABB(proxies_[a].number), [&](Id b) {
                if (!proxies_[b].moved) candidates_.emplace_back(a, b);
            });
            proxies_[a].moved = false;
        }
        std::size_t count = 0;
        for (const auto& pair : candidates_)
            count += crowd_.with(pair.first, [&](const auto& shape) { return meets(shape, pair.second); }) ? 1U : 0U;
        return count;
    }

private:
    struct Proxy {
        int number = 0;
        bool moved = true;
    };

    // NOLINTBEGIN(readability-identifier-naming): Box2D calls these by name
    template <class Visit>
    struct Adapter {
        Visit visit;

        explicit Adapter(Visit given) : visit(given) {}
        bool QueryCallback(int proxy) {
            visit(proxy);
            return true;
        }
        float RayCastCallback(const b2RayCastInput& input, int proxy) { return visit(proxy, input.maxFraction); }
    };
    // NOLINTEND(readability-identifier-naming)

    static b2AABB boxOf(const AABB& box) { return {fromVec2<b2Vec2>(box.min), fromVec2<b2Vec2>(box.max)}; }
    Id idOf(int proxy) const {
        return static_cast<Id>(static_cast<Proxy*>(tree_.GetUserData(proxy)) - proxies_.data());
    }

    template <class S>
    bool meets(const S& shape, Id id) const {
        return crowd_.with(id, [&](const auto& other) { return overlaps(shape, other); });
    }
    template <class Visit>
    void query(const b2AABB& box, Visit visit) const {
        Adapter search{[&](int proxy) { visit(idOf(proxy)); }};
        tree_.Query(&search, box);
    }

    const Crowd& crowd_;
    std::vector<Proxy> proxies_;
    std::vector<std::pair<Id, Id>> candidates_;
    b2DynamicTree tree_;
};
#endif

template <class Index>
struct Scene {
    Crowd crowd;
    Index index{crowd};
    test::Random random{1};
    Id next = 0;  // to step; neighbouring ids are nowhere near each other

    explicit Scene(std::size_t count) : crowd(count) { index.pairs(); }

    std::size_t region() { return index.overlapping(boxFromCenter(random.point(crowd.reach()), {2.5F, 2.5F})); }
    std::size_t ray() { return index.hits({random.point(crowd.reach()), random.point(1).normalized()}, 15); }
    std::size_t step() {
        const Id id = std::exchange(next, (next + 1) % crowd.size());
        crowd.advance(id);
        index.update(id);
        return index.overlapping(crowd.bounds(id));
    }
    std::size_t frame() {
        for (Id id = 0; id < crowd.size(); ++id) {
            crowd.advance(id);
            index.update(id);
        }
        return index.pairs();
    }

    /// Built once, since each benchmark is entered many times.
    static Scene& of(std::size_t count) {
        static std::map<std::size_t, Scene> scenes;
        return scenes.try_emplace(count, count).first->second;
    }
};

template <class Index>
void addSceneRows(const char* who, std::size_t count, const std::string& size) {
    const auto name = [&](const char* row) { return "World of " + size + ": " + row + "/" + who; };
    const auto addRow = [&](const char* row, std::size_t (Scene<Index>::*task)(), std::size_t items) {
        return benchmark::RegisterBenchmark(name(row).c_str(), [=](benchmark::State& state) {
            Scene<Index>& scene = Scene<Index>::of(count);
            for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize((scene.*task)());
            state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(items));
        });
    };
    benchmark::RegisterBenchmark(name("build, a shape").c_str(),
                                 [=](benchmark::State& state) {
                                     const Crowd crowd(count);
                                     for ([[maybe_unused]] auto round : state) {
                                         const std::size_t before = bytesInUse();
                                         const Index index(crowd);
                                         benchmark::DoNotOptimize(index.overlapping({}));
                                         state.counters["bytes a shape"] =
                                             static_cast<double>(bytesInUse() - before) / static_cast<double>(count);
                                     }
                                     state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(count));
                                 })
        ->Iterations(1)
        ->Repetitions(3);
    addRow("a 5 m square", &Scene<Index>::region, 1);
    addRow("a 15 m ray", &Scene<Index>::ray, 1);
    // Long enough that work which is done only now and then is counted.
    addRow("move one and query", &Scene<Index>::step, 1)->Iterations(200'000)->Repetitions(3);
    const auto frames = static_cast<benchmark::IterationCount>(5 + 500'000 / count);
    addRow("move all and list pairs, a shape", &Scene<Index>::frame, count)->Iterations(frames)->Repetitions(2);
}

/// What is done in each frame of a steady churn.
struct Churn {
    const char* name;
    std::size_t replaced;        // shapes that are removed, and added elsewhere
    double moving, teleporting;  // shares of the crowd
    std::size_t frames;          // for 100,000 shapes: enough for the tree to be replaced a few times
};

/// A world under a steady churn.
class ChurnedWorld {
public:
    ChurnedWorld(std::size_t count, const Churn& churn) : crowd_(count), churn_(churn) {
        for (Id id = 0; id < crowd_.size(); ++id) crowd_.with(id, [&](const auto& shape) { world_.add(shape); });
        catchUp();
    }

    /// Makes a frame's edits, and returns the seconds that the next query takes to catch up with them.
    double frame() {
        const auto share = [&](double part) { return static_cast<Id>(part * crowd_.size()); };
        const auto set = [&](Id id) { crowd_.with(id, [&](const auto& shape) { world_.set(id, shape); }); };
        for (std::size_t i = 0; i < churn_.replaced; ++i) {
            const Id id = teleportOne();
            world_.remove(id);
            crowd_.with(id, [&](const auto& shape) { world_.add(shape); });
        }
        for (Id id = 0; id < share(churn_.moving); ++id) {
            crowd_.advance(id);
            set(id);
        }
        for (Id i = 0; i < share(churn_.teleporting); ++i) set(teleportOne());
        return secondsFor([&] { catchUp(); });
    }

    double secondsForQueries() const {
        test::Random random(2);
        return secondsFor([&] {
            std::size_t found = 0;
            for (int i = 0; i < 10'000; ++i)
                world_.forEachOverlap(boxFromCenter(random.point(crowd_.reach()), {2.5F, 2.5F}), [&](Id) { ++found; });
            benchmark::DoNotOptimize(found);
        });
    }

private:
    template <class Work>
    static double secondsFor(Work work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

    void catchUp() const { benchmark::DoNotOptimize(world_.anyOverlap(Vec2{1e9F, 0})); }

    Id teleportOne() {
        const auto id = static_cast<Id>(random_.below(crowd_.size()));
        crowd_.place(id, random_.point(crowd_.reach()));
        return id;
    }

    Crowd crowd_;
    Churn churn_;
    World world_;
    test::Random random_{1};
};

/// The time is the median frame's catch-up. The same frames are played several times and each keeps its best, so that
/// the worst is the World's doing and not the machine's.
void addChurnRow(std::size_t count, const std::string& size, const Churn& churn, std::size_t frames) {
    const auto play = [=](benchmark::State& state) {
        std::vector<double> best(frames, 1e9);
        double firstQueries = 1e9, lastQueries = 1e9;
        for ([[maybe_unused]] auto round : state) {
            ChurnedWorld world(count, churn);
            for (double& seconds : best) seconds = std::min(seconds, world.frame());
            const ChurnedWorld fresh(count, churn);
            for (int i = 0; i < 8; ++i) {
                firstQueries = std::min(firstQueries, fresh.secondsForQueries());
                lastQueries = std::min(lastQueries, world.secondsForQueries());
            }
        }
        std::sort(best.begin(), best.end());
        state.counters["items_per_second"] = 1 / best[frames / 2];
        state.counters["frames"] = static_cast<double>(frames);
        state.counters["worst frame, as a ratio"] = best.back() / best[frames / 2];
        state.counters["queries at the end, as a ratio"] = lastQueries / firstQueries;
    };
    const std::string name = "Catching up with churn among " + size + ": " + churn.name + "/flatland";
    benchmark::RegisterBenchmark(name.c_str(), play)->Iterations(4)->Repetitions(1);
}

/// A query at a shape of a 100 by 100 grid, which `spoil` has had the chance to make slow.
template <class Spoil>
void addAwkwardRow(const std::string& row, Spoil spoil) {
    const auto addGrid = [&](const char* who, auto prepare) {
        benchmark::RegisterBenchmark(("Awkward worlds: " + row + "/" + who).c_str(), [=](benchmark::State& state) {
            World world;
            for (int y = 0; y < 100; ++y) {
                for (int x = 0; x < 100; ++x) {
                    world.add(Circle{Vec2{static_cast<float>(x), static_cast<float>(y)} * 2.5F, 1});
                    prepare(world);
                }
            }
            test::Random random(1);
            std::size_t found = world.raycast({}) ? 1 : 0;
            for ([[maybe_unused]] auto round : state)
                world.forEachOverlap(boxFromCenter(random.point(120) + Vec2{125, 125}, {2, 2}), [&](Id) { ++found; });
            benchmark::DoNotOptimize(found);
        });
    };
    addGrid("flatland", spoil);
    addGrid("the plain grid", [](World&) {});
}

[[maybe_unused]] const bool worldRowsAdded = [] {
    for (const auto& [count, size] : {std::pair(10'000U, "10,000"), {100'000U, "100,000"}, {1'000'000U, "1,000,000"}}) {
        addSceneRows<WorldIndex>("flatland", count, size);
#ifdef FLATLAND_BENCH_BOX2D
        addSceneRows<Box2dIndex>("Box2D", count, size);
#endif
    }
    for (const Churn& churn : {Churn{"4 removed and 4 added", 4, 0, 0, 25'000},
                               {"3% move", 0, 0.03, 0, 1000},
                               {"3% teleport", 0, 0, 0.03, 100},
                               {"all move", 0, 1, 0, 200},
                               {"all move, and 4 are replaced", 4, 1, 0, 200}}) {
        addChurnRow(10'000, "10,000", churn, std::max<std::size_t>(churn.frames, 3000));
        addChurnRow(100'000, "100,000", churn, churn.frames);
    }
    addAwkwardRow("added in order, with a query after each", [](World& world) { return world.raycast({}); });
    addAwkwardRow("10,000 more on one spot", [](World& world) { world.add(Circle{{-9, 99}, 1}); });
    addAwkwardRow("one huge shape", [](World& world) {
        if (world.size() == 5000) world.add(Segment{{-1e6F, 0}, {1e6F, 1e6F}});
    });
    addAwkwardRow("one shape 1e9 away", [](World& world) {
        if (world.size() == 5000) world.add(Circle{{1e9F, 1e9F}, 1});
    });
    return true;
}();

}  // namespace
}  // namespace flatland::bench
