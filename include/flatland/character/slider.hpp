// One move of a character: out of what it starts in, and then along what it meets.
#pragma once

#include "../base/maybe.hpp"
#include "moves/collide_and_slide.hpp"
#include "moves/touching.hpp"
#include "moves/under_gravity.hpp"
#include "padding.hpp"

namespace flatland::detail {

struct MoveRequest {
    Vec2 start, motion;
    Gait gait = Gait::unknown;
    Overlap overlap = Overlap::atStart;
};

struct MoveResult {
    Vec2 place;
    bool isStuck = false;
    ContactList contacts;
    std::optional<SlideContact> ground;
    ContactList touched;  // walls and ceilings, unless the gait is unknown

    /// Not an aggregate, for which GCC would clear the lists' unused room.
    explicit MoveResult(Vec2 at) : place(at) {}
};

inline Slide slideOf(const MoveResult& result, Vec2 start) {
    Slide slide{.moved = result.place - start, .ground = result.ground, .stuck = result.isStuck};
    for (const SlideContact& contact : result.contacts.all())
        slide.contacts[static_cast<std::size_t>(slide.count++)] = contact;
    return slide;
}

template <class T = void>
class Slider {
public:
    /// `padding` is the least radius that a Capsule is given on its way.
    Slider(const Surroundings& around, const SlideOptions& options, ShapeRef shape, const MoveRequest& request,
           float padding)
        : mover_(around, options, shape, request.start, request.motion, padding), options_(options), request_(request) {
    }

    FLATLAND_NOINLINE MoveResult run() {
        MoveResult result(request_.start);
        const Path& path = mover_.path();
        if (isFinite(path.motion) && isFinite(path.start.min) && isFinite(path.start.max)) move(result);
        return result;
    }

private:
    void move(MoveResult& result) {
        Progress progress{request_.start, request_.motion};
        if (!pushOut(progress)) return getStuck(result);
        const Vec2 pushed = progress.place;

        if (mover_.footing().hasUp()) MoveUnderGravity<T>(mover_, options_, request_.gait).run(progress);
        else CollideAndSlide<T>(mover_, progress).run();

        result.place = progress.place;
        result.contacts = progress.contacts;
        if (progress.ground) result.ground = progress.ground->contact;
        if (request_.gait != Gait::unknown) result.touched = touchedAtEnd(progress);
        if (mover_.obstacles().padding() > 0) shedPadding(result, result.place == pushed);
    }

    /// False if it is stuck.
    bool pushOut(Progress& progress) {
        const Maybe<Vec2> freed = mover_.freed(request_.start, request_.overlap);
        if (!freed) return false;
        progress.place = *freed;
        const Vec2 wayBack = request_.start - *freed;
        if (!(wayBack.length() > mover_.tolerance() + 2 * mover_.obstacles().padding())) return true;
        // What pushed it is what it would meet on the way back. Only a cast sees that a mover with no width has been
        // pushed to lie through a corner of an outline, where it crosses neither edge.
        const Impact back = mover_.cast(*freed, wayBack);
        progress.contacts = back.contacts;
        return !back.startedInside;
    }

    FLATLAND_COLD void getStuck(MoveResult& result) const {
        result.isStuck = true;
        result.contacts = result.touched = mover_.crushingContacts();
        result.ground = mover_.footing().groundAmong(result.contacts);
    }

    /// The edge that it stands on is no wall, however steep the contact.
    ContactList touchedAtEnd(const Progress& progress) {
        const ContactList all = wallsAndCeilingsAt(mover_, progress.place);
        if (all.empty() || !progress.ground || !progress.ground->isOffTread) return all;
        const Vec2 edge = progress.ground->contact.point;
        const float reach = narrow(clearOfCorner) * mover_.touchDistance();
        ContactList others;
        for (const SlideContact& contact : all.all())
            if (flatland::distance(contact.point, edge) > reach) others.append(contact);
        return others;
    }

    /// A thin mover's padding suited the way here, which the next call will know nothing of. So it is set down with
    /// only what its place needs. The narrower shape lies within the wider one, so that takes no cast.
    FLATLAND_COLD void shedPadding(MoveResult& result, bool wasOnlyPushed) {
        const float shed = mover_.shedPadding(result.place);
        const Vec2 start = request_.start;
        if (wasOnlyPushed && mover_.freed(start, Overlap::ofRounding) == start) result.place = start;
        else if (result.ground) mover_.advance(result.place, result.ground->normal * -shed);
    }

    CharacterMover<T> mover_;
    const SlideOptions& options_;
    MoveRequest request_;
};

/// A thin mover goes padded, unless there is no room for that.
template <AnyProxy Proxy, class T = void>
MoveResult slideAmong(const Surroundings& around, ShapeRef shape, const MoveRequest& request,
                      const SlideOptions& options) {
    if (const Maybe<PaddedMover> thin = paddedIfThin(around.solid, Proxy(shape), request.start, request.motion)) {
        MoveResult result = Slider<T>(around, options, thin->own, request, thin->padding).run();
        if (!result.isStuck) return result;
    }
    return Slider<T>(around, options, shape, request, 0).run();
}

}  // namespace flatland::detail
