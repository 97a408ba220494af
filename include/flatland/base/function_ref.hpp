// A borrowed callable, so that long routines with callbacks are compiled once and not once for each caller.
#pragma once

namespace flatland::detail {

template <class Signature>
class FunctionRef;

/// The callable must outlive this.
template <class Returned, class... Arguments>
class FunctionRef<Returned(Arguments...)> {
public:
    template <class Callable>
    FunctionRef(const Callable& callable) : callable_(&callable), call_(call<Callable>) {}

    Returned operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

private:
    template <class Callable>
    static Returned call(const void* self, Arguments... arguments) {
        return static_cast<Returned>((*static_cast<const Callable*>(self))(arguments...));
    }

    const void* callable_;
    Returned (*call_)(const void*, Arguments...);
};

}  // namespace flatland::detail
