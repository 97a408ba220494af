// How the cost of World::nearest grows with the World, and what an `accept` adds to a query.
#include "rows.hpp"

#include <flatland/flatland.hpp>

#include <memory>
#include <string>
#include <vector>

namespace flatland::bench::nearest {
namespace {

constexpr std::uint32_t commonLayer = 1, rareLayer = 2;

/// Circles and boxes about a metre across, one to six square metres. One in a thousand is on the rare layer.
struct Field {
    float reach;
    World world;

    explicit Field(int count) : reach(std::sqrt(1.5F * static_cast<float>(count))) {
        test::Random random(1);
        for (int i = 0; i < count; ++i) {
            const Vec2 center = random.point(reach);
            const float half = random.uniform(0.3F, 0.8F);
            const Shape shape = i % 2 == 0 ? Shape(Circle{center, half}) : Shape(boxFromCenter(center, {half, 0.5F}));
            world.add(shape, i % 1001 == 0 ? rareLayer : commonLayer);
        }
    }

    /// From all over the field, and so many that a large World's nodes do not stay in the nearest caches.
    std::vector<Ray> probes() const {
        test::Random random(2);
        std::vector<Ray> rays(4 * caseCount);
        for (Ray& ray : rays) ray = {random.point(reach), random.direction()};
        return rays;
    }
};

void addNearestRows(const char* who, const std::shared_ptr<const Field>& field) {
    const auto add = [&](const char* row, auto query) {
        addBaseline(std::string("nearest among 100,000: ") + row, who, field->probes(),
                    [=](const Ray& probe) { return query(field->world, probe); });
    };
    add("a point, within 2 m", [](const World& world, const Ray& probe) { return world.nearest(probe.origin, 2); });
    add("a point, at any range", [](const World& world, const Ray& probe) { return world.nearest(probe.origin); });
    add("a capsule, at any range", [](const World& world, const Ray& probe) {
        return world.nearest(Capsule{probe.origin, pointAt(probe, 1), 0.3F});
    });
    add("a point 5 km outside", [](const World& world, const Ray& probe) { return world.nearest(probe.dir * 5000); });
    add("a layer that one in 1,000 is on",
        [](const World& world, const Ray& probe) { return world.nearest(probe.origin, 1e9F, {.mask = rareLayer}); });
}

template <class... Accept>
void addAcceptRows(const char* who, const std::shared_ptr<const Field>& field, Accept... accept) {
    const std::string table = "An accept that takes all of 10,000: ";
    addTiming(table + "a 15 m ray", who, field->probes(),
              [=](const Ray& ray) { return field->world.raycast(ray, 15, {}, accept...); });
    addTiming(table + "a circle's 5 m cast", who, field->probes(), [=](const Ray& ray) {
        return field->world.shapeCast(Circle{ray.origin, 0.3F}, ray.dir * 5, {}, accept...);
    });
}

[[maybe_unused]] const bool registered = [] {
    const auto tenth = std::make_shared<const Field>(10'000);
    addNearestRows("flatland", std::make_shared<const Field>(100'000));
    addNearestRows("a tenth", tenth);
    addAcceptRows("flatland", tenth, [](Id id) { return id != noId; });
    addAcceptRows("no accept", tenth);
    return true;
}();

}  // namespace
}  // namespace flatland::bench::nearest
