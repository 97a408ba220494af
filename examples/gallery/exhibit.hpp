// One thing on show. Its handles are all that it stores: the shape is made from them whenever it is needed.
#pragma once

#include "../window/canvas.hpp"

#include <cmath>
#include <cstddef>
#include <numbers>
#include <vector>

enum class Kind {
    circle,   // the centre, and a point on the rim
    aabb,     // two opposite corners
    obb,      // the centre, and the middles of the +x and +y sides
    segment,  // the ends
    ray,      // the origin, and a point to aim at
    capsule,  // the ends, and a point on the rim
    polygon,  // the corners
    cast,     // where a moving circle starts and ends
    swing     // a blade's hilt and tip where it starts, and the same where it ends
};

struct Exhibit {
    Kind kind;
    const char* name;
    Color color;
    std::vector<fl::Vec2> handles;

    bool isSolid() const { return kind != Kind::ray && kind != Kind::cast && kind != Kind::swing; }
    fl::Segment spine() const { return {handles[0], handles[1]}; }
    fl::Ray ray() const { return fl::rayToward(handles[0], handles[1]); }
    fl::Circle mover() const { return {handles[0], 20}; }

    /// In its own frame: the hilt, which it turns about, is at the origin.
    fl::Capsule blade() const { return {{0, 0}, {fl::length(spine()), 0}, 7}; }
    fl::Capsule bladeAt(float t) const { return fl::transformed(blade(), fl::transformAt(sweep(), t)); }

    /// The blade turns the short way round.
    fl::Sweep sweep() const {
        const float start = fl::angleOf(handles[1] - handles[0]), end = fl::angleOf(handles[3] - handles[2]);
        return {.from = fl::Transform::fromAngle(handles[0], start),
                .motion = handles[2] - handles[0],
                .turn = std::remainder(end - start, 2 * std::numbers::pi_v<float>)};
    }

    /// For the ray and the cast, this is the line between their handles. For the swing, it is the blade at its start.
    fl::Shape shape() const {
        switch (kind) {
        case Kind::circle: return fl::Circle{handles[0], fl::length(spine())};
        case Kind::aabb: return fl::boxFromCorners(handles[0], handles[1]);
        case Kind::obb: return orientedBox();
        case Kind::capsule: return fl::Capsule{handles[0], handles[1], fl::distance(spine(), handles[2])};
        case Kind::polygon: return fl::Polygon{handles};
        case Kind::swing: return bladeAt(0);
        default: return spine();
        }
    }

    void moveBy(fl::Vec2 by) {
        for (fl::Vec2& handle : handles) handle += by;
    }

    void dragHandle(std::size_t i, fl::Vec2 to) {
        constexpr float snap = 6;  // nobody can hit one pixel
        if (i == 0 && (kind == Kind::circle || kind == Kind::obb || kind == Kind::ray)) moveBy(to - handles[0]);
        else if (kind == Kind::ray && fl::distance(to, handles[0]) <= snap) handles[1] = handles[0];
        else if (kind == Kind::obb) turnBox(i, to);
        else if (kind == Kind::capsule && i < 2) moveCapsuleEnd(i, to);
        else if (kind == Kind::swing && i % 2 == 0)
            moveHilt(i, fl::distance(to, handles[2 - i]) <= snap ? handles[2 - i] : to);
        else if (kind == Kind::swing) moveTip(i, to);
        else handles[i] = to;
    }

private:
    fl::OBB orientedBox() const {
        const fl::Vec2 toX = handles[1] - handles[0], toY = handles[2] - handles[0];
        return {handles[0], {toX.length(), toY.length()}, fl::angleOf(toX != fl::Vec2{0, 0} ? toX : -toY.perp())};
    }

    /// The other side's handle keeps its distance, and stays a quarter turn away.
    void turnBox(std::size_t i, fl::Vec2 to) {
        handles[i] = to;
        if (to == handles[0]) return;
        const fl::Vec2 across = (to - handles[0]).normalized().perp();
        fl::Vec2& other = handles[3 - i];
        other = handles[0] + (i == 1 ? across : -across) * fl::distance(handles[0], other);
    }

    /// The rim's handle follows, so that the radius stays.
    void moveCapsuleEnd(std::size_t i, fl::Vec2 to) {
        const float radius = fl::distance(spine(), handles[2]);
        handles[i] = to;
        const fl::Vec2 side = fl::isDegenerate(spine()) ? fl::Vec2{0, 1} : fl::normalOf(spine());
        handles[2] = fl::pointAt(spine(), 0.5F) + side * radius;
    }

    /// Its tip follows, so that the turn stays.
    void moveHilt(std::size_t i, fl::Vec2 to) {
        handles[i + 1] += to - handles[i];
        handles[i] = to;
    }

    /// The other tip keeps its direction, and takes the new length. A blade with no length would have no direction.
    void moveTip(std::size_t i, fl::Vec2 to) {
        const float length = fl::distance(handles[i - 1], to);
        if (length < 20) return;
        handles[i] = to;
        const fl::Vec2 hilt = handles[3 - i];
        fl::Vec2& tip = handles[4 - i];
        tip = hilt + (tip - hilt).normalized() * length;
    }
};
