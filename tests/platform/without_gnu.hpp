// Included first, it makes g++ take the library's code for compilers that have no GNU extensions, such as MSVC.
#pragma once

#include <bits/stdc++.h>
#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif

#undef __GNUC__
