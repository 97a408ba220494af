// A level as a game would keep it on Box2D 2.4: each tile, or each edge of a chain, is a leaf of its dynamic tree.
#pragma once

#ifdef FLATLAND_BENCH_BOX2D

#include "box2d_shapes.hpp"

#include <optional>
#include <vector>

namespace flatland::bench::peer {

inline b2EdgeShape shapeOf(const Segment& segment) {
    b2EdgeShape edge;
    edge.SetTwoSided(fromVec2<b2Vec2>(segment.a), fromVec2<b2Vec2>(segment.b));
    edge.m_radius = 0;
    return edge;
}

/// `Piece` is an AABB or a Segment.
template <class Piece>
class Level {
public:
    explicit Level(const std::vector<Piece>& pieces)
        : shapes_(converted(pieces, [](const Piece& piece) { return shapeOf(piece); })) {
        for (Prepared& shape : shapes_) {
            b2AABB box;
            shape.ComputeAABB(&box, unmoved, 0);
            tree_.CreateProxy(box, &shape);
        }
    }

    bool raycast(const Ray& ray, float length) const {
        RaySearch search{tree_};
        tree_.RayCast(&search, {fromVec2<b2Vec2>(ray.origin), fromVec2<b2Vec2>(pointAt(ray, length)), 1});
        return search.found;
    }

    std::optional<b2ShapeCastOutput> shapeCast(const Capsule& capsule, Vec2 motion) const {
        CastSearch search{tree_, shapeOf(Segment{capsule.a, capsule.b}), motion, std::nullopt};
        search.mover.m_radius = capsule.radius;
        const AABB swept = merged(boundsOf(capsule), boundsOf(translated(capsule, motion)));
        tree_.Query(&search, {fromVec2<b2Vec2>(swept.min), fromVec2<b2Vec2>(swept.max)});
        return search.first;
    }

    /// The usual loop: cast, stop a skin short, and slide what is left. It does not push out or look for ground.
    void step(const Capsule& body, Character& character, float dt) const {
        constexpr float skin = 0.004F;
        Vec2 left = character.velocity * dt;
        for (int casts = 0; casts < 4 && left.length() > skin / 40; ++casts) {
            const auto hit = shapeCast(translated(body, character.position), left);
            character.position += left * (hit ? hit->lambda : 1);
            if (!hit) return;
            const Vec2 normal = toVec2(hit->normal), along = normal.perp();
            character.position += normal * skin;
            character.velocity = along * dot(character.velocity, along);
            left = along * (dot(left, along) * (1 - hit->lambda));
        }
    }

private:
    using Prepared = decltype(shapeOf(Piece{}));

    static const Prepared& shapeAt(const b2DynamicTree& tree, int proxy) {
        return *static_cast<const Prepared*>(tree.GetUserData(proxy));
    }

    // NOLINTBEGIN(readability-identifier-naming): Box2D calls these by name
    struct RaySearch {
        const b2DynamicTree& tree;
        bool found = false;

        float RayCastCallback(const b2RayCastInput& ray, int proxy) {
            b2RayCastOutput hit;
            if (!shapeAt(tree, proxy).Prepared::RayCast(&hit, ray, unmoved, 0)) return -1;
            found = true;
            return hit.fraction;
        }
    };

    struct CastSearch {
        const b2DynamicTree& tree;
        b2EdgeShape mover;
        Vec2 motion;
        std::optional<b2ShapeCastOutput> first;

        bool QueryCallback(int proxy) {
            b2ShapeCastOutput hit;
            if (casts(mover, motion, shapeAt(tree, proxy), hit) && (!first || hit.lambda < first->lambda)) first = hit;
            return true;
        }
    };
    // NOLINTEND(readability-identifier-naming)

    std::vector<Prepared> shapes_;
    b2DynamicTree tree_;
};

}  // namespace flatland::bench::peer

#endif
