// Must compile: the library, after the headers that take the most names.
#ifdef _WIN32
#include <windows.h>

// Microsoft's standard library lives with the macros below and MinGW's does not, so it comes before them.
#include <bits/stdc++.h>
#include <emmintrin.h>

// What Microsoft's windows.h defines, whatever MinGW's does.
#undef min
#undef max
#undef small
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define small char
#else
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#endif

// Qt's keywords. It defines most of them as nothing, which some uses would survive, so here they fit nowhere.
// NOLINTBEGIN(readability-identifier-naming)
#define slots @
#define signals @
#define emit @
#define foreach @
#define forever @
// NOLINTEND(readability-identifier-naming)

#include <flatland/debug.hpp>
#include <flatland/flatland.hpp>
#include <flatland/regions.hpp>

namespace fl = flatland;

bool touches(const fl::Polygon& polygon, const fl::AABB& box) { return fl::overlaps(polygon, box); }
