// How much of the heap is in use, for the rows that report memory. Only one thread may allocate while it is read.
#pragma once

#include <cstddef>

namespace flatland::bench {

/// Bytes taken with `new` and not yet given back.
std::size_t bytesInUse();

/// The most that bytesInUse has been since the last call.
std::size_t takePeakBytes();

}  // namespace flatland::bench
