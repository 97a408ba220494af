// Edits and queries of a World. Queries with valid shapes must agree with a plain loop, whatever else the World holds;
// with raw float bits they need only come to an end.
#include "../world/mirror.hpp"
#include "operands.hpp"

#include <flatland/flatland.hpp>

namespace flatland::test {
namespace {

class Session {
public:
    explicit Session(std::span<const std::uint8_t> bytes) : read_(bytes) {}

    void step() {
        const auto id = static_cast<Id>(read_.below(static_cast<unsigned>(mirror_.idCount()) + 1));
        const unsigned action = read_.below(16);
        if (read_.isRaw()) assertionFrom([&] { action < 6 ? edit(action, id) : static_cast<void>(query(action, id)); });
        else if (action < 6) edit(action, id);
        else if (!query(action, id)) stopIfBroken("query " + std::to_string(action));
    }

private:
    std::uint32_t layers() { return read_.below(4); }
    float range() { return read_.below(2) == 0 ? detail::infinity : read_.size(); }

    void edit(unsigned action, Id id) {
        if (!mirror_.has(id) || action == 0) {
            // Many copies in a row make a tree with several levels from few bytes.
            const Shape shape = read_.shape();
            const Vec2 stride = read_.point();
            for (unsigned i = 0, count = 1 + read_.below(12); i < count && mirror_.idCount() < 100; ++i)
                mirror_.add(translated(shape, stride * static_cast<float>(i)), layers());
        } else if (action == 1) {
            mirror_.remove(id);
        } else if (action == 2) {
            mirror_.set(id, read_.shape());
        } else if (action == 3) {
            mirror_.setLayers(id, layers());
        } else if (action == 4) {
            mirror_.transform(id, {read_.point()});
        } else if (const unsigned choice = read_.below(8); choice == 0) {
            mirror_.clear();
        } else if (choice < 3) {
            mirror_.world = World(mirror_.world);
        } else if (choice < 6) {
            const Id at = read_.below(2) == 0 ? id : read_.below(140);
            const Shape shape = read_.shape();
            mirror_.put(at, shape, layers());
        } else {
            mirror_.set(id, Capsule{read_.point(), {floatWithBits(0x7fc00000), 0}, 1}, false);
        }
    }

    bool query(unsigned action, Id id) {
        const Filter filter{read_.below(2) == 0 ? ~0U : layers(), id};
        const Vec2 from = read_.point(), motion = read_.point();
        if (action == 6) return mirror_.agreesOnOverlaps(boxFromCorners(from, motion), filter);
        if (action == 7)
            return mirror_.agreesOnOverlaps(read_.shape(), filter) && mirror_.agreesOnMembers() &&
                   mirror_.agreesOnIds(filter);
        if (action == 8) {
            const Filter second{layers()};
            // No two grid shapes are exactly this far apart, so the order of the two cannot matter.
            return mirror_.agreesOnPairs(filter, second, read_.size() * 0.7654321F);
        }
        if (action == 9) {
            const Ray ray{from, motion.normalized()};
            const float length = range();
            return mirror_.agreesOnRay(ray, length, filter) && mirror_.agreesOnAllHits(ray, length, filter) &&
                   mirror_.agreesOnOverlaps(ray, filter);
        }
        const Shape mover = read_.shape();
        if (action == 14)
            return mirror_.agreesOnNearest(mover, range(), filter) && mirror_.agreesOnNearest(from, range(), filter);
        if (action == 12) return agreesOnContacts(mover, read_.size(), filter);
        if (const Polygon* outline = std::get_if<Polygon>(&mover); !read_.isRaw() && outline && !isConvex(*outline))
            return true;
        if (action == 15) return stepsCleanly(mover, motion, filter, from);
        if (action == 13) return pushesClear(mover, filter);
        return action == 10 ? mirror_.agreesOnCasts(mover, motion, filter) : slidesCleanly(mover, motion, filter, from);
    }

    /// The members that the filter lets a query find, by id, with an empty Polygon for each of the rest.
    std::vector<Shape> levelFor(Filter filter) const {
        std::vector<Shape> level(mirror_.idCount(), Polygon{});
        const AABB everywhere{{-1e4F, -1e4F}, {1e4F, 1e4F}};
        for (const Id id : idsOverlapping(mirror_.world, everywhere, filter)) level[id] = mirror_.world.shape(id);
        return level;
    }

    bool agreesOnContacts(const Shape& shape, float margin, Filter filter) const {
        std::vector<Collision> expected, found;
        collideAll(shape, levelFor(filter), expected, margin);
        mirror_.world.collideAll(shape, found, margin, filter);
        return found == expected;
    }

    bool pushesClear(const Shape& mover, Filter filter) const {
        const Vec2 move = mirror_.world.pushOut(mover, filter);
        const auto next = mirror_.world.shapeCast(translated(mover, move), {0, 0}, filter);
        return move == pushOut(mover, levelFor(filter)) && (!next || !next->startedInside);
    }

    bool slidesCleanly(const Shape& mover, Vec2 motion, Filter filter, Vec2 up) {
        const Slide slide = moveAndSlide(mirror_.world, mover, motion, slideOptions(filter, up));
        if (slide.stuck) return slide.moved == Vec2{0, 0};
        return detail::isFinite(slide.moved) && isClear(translated(mover, slide.moved), filter);
    }

    /// The solids are said to have come from anywhere, whether or not the World has them.
    bool stepsCleanly(const Shape& local, Vec2 velocity, Filter filter, Vec2 up) {
        const SlideOptions options = slideOptions(filter, up);
        Character character;
        for (int step = 0; step < 3; ++step) {
            std::array<MovedSolid, 2> moved{};
            for (MovedSolid& solid : moved) solid = {read_.below(16), {read_.point(), read_.point().normalized()}, {}};
            character.velocity = velocity;
            moveCharacter(mirror_.world, local, character, 1, options, moved);
        }
        return detail::isFinite(character.position) && detail::isFinite(character.velocity) &&
               (character.crushed || isClear(translated(local, character.position), filter));
    }

    SlideOptions slideOptions(Filter filter, Vec2 up) {
        return {filter, up, read_.size(), 2, read_.size(), read_.size(), read_.size(), read_.below(2) == 0};
    }

    bool isClear(const Shape& end, Filter filter) const {
        const auto next = mirror_.world.shapeCast(end, {0, 0}, {filter.mask & ~2U, filter.ignore});
        const bool oneWay = next && (mirror_.world.layers(next->id) & 2U) != 0;
        return !next || !next->startedInside || oneWay;
    }

    OperandReader read_;
    Mirror mirror_;
};

}  // namespace
}  // namespace flatland::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    flatland::test::Session session({data, size});
    for (std::size_t i = 0; i < size / 3 && i < 48; ++i) session.step();
    return 0;
}
