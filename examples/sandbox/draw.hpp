// Drawing the sandbox.
#pragma once

#include "../window/canvas.hpp"
#include "sandbox.hpp"

#include <string>
#include <variant>

inline void drawGround(const Ground& ground, const Canvas& canvas) {
    constexpr Color earth{33, 70, 56};
    canvas.triangles(ground.triangles, earth);
    for (const fl::Region& region : ground.regions) {
        canvas.stroke(region.outline, colors::green);
        for (const fl::Polygon& hole : region.holes) canvas.stroke(hole, colors::green);
    }
}

/// A ball's spoke shows how it turns.
inline void drawBody(const Body& body, const Canvas& canvas) {
    const auto mark = [&](fl::Segment local, Color color) { canvas.line(fl::transformed(local, body.pose()), color); };
    if (const auto* box = std::get_if<fl::AABB>(&body.local)) {
        canvas.paint(body.shape(), colors::amber);
        mark({box->min, box->max}, colors::amber.faded(0.5F));
        mark({box->min.perp(), box->max.perp()}, colors::amber.faded(0.5F));
    } else {
        canvas.paint(body.shape(), colors::cyan);
        mark({{0, 0}, fl::support(body.local, {1, 0})}, colors::cyan);
    }
}

inline void drawFlash(const Flash& flash, const Canvas& canvas) {
    const float spent = flash.age / Sandbox::flashLife;
    const float radius = Sandbox::craterRadius + (Sandbox::blastRadius - Sandbox::craterRadius) * spent;
    canvas.dot(flash.center, Sandbox::craterRadius * (1 - spent), colors::yellow.faded(1 - spent));
    canvas.stroke(fl::Circle{flash.center, radius}, colors::yellow.faded(1 - spent), 3);
}

inline void draw(const Sandbox& sandbox, const Canvas& canvas) {
    canvas.clear(colors::night);
    drawGround(sandbox.ground, canvas);
    for (const Body& body : sandbox.bodies) drawBody(body, canvas);
    for (const Flash& flash : sandbox.flashes) drawFlash(flash, canvas);
    canvas.fill(fl::AABB{{0, 0}, {Sandbox::size.x, 29}}, colors::panel);
    canvas.text({16, 11}, "Click blast    B ball    C crate    R restart    Esc quit", colors::grey);
    canvas.text({864, 11}, "Bodies " + std::to_string(sandbox.bodies.size()), colors::amber);
}
