#include "memory.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <utility>

namespace {

struct Usage {
    std::size_t now, peak;
};

Usage& usage() {
    static Usage bytes{0, 0};
    return bytes;
}

/// Lies just before each block.
struct Label {
    void* start;
    std::size_t bytes;
};

void* allocate(std::size_t bytes, std::size_t alignment) {
    // Aligned by hand, since Microsoft's library has no std::aligned_alloc.
    std::size_t room = bytes + alignment - 1;
    void* const start = std::malloc(sizeof(Label) + room);
    if (start == nullptr) std::abort();
    void* block = static_cast<Label*>(start) + 1;
    std::align(alignment, bytes, block, room);
    new (static_cast<Label*>(block) - 1) Label{start, bytes};
    usage().now += bytes;
    usage().peak = std::max(usage().peak, usage().now);
    return block;
}

void release(void* block) {
    if (block == nullptr) return;
    const Label label = *(static_cast<Label*>(block) - 1);
    usage().now -= label.bytes;
    std::free(label.start);
}

}  // namespace

std::size_t flatland::bench::bytesInUse() { return usage().now; }
std::size_t flatland::bench::takePeakBytes() { return std::exchange(usage().peak, usage().now); }

void* operator new(std::size_t bytes) { return allocate(bytes, __STDCPP_DEFAULT_NEW_ALIGNMENT__); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
    return allocate(bytes, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { release(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept { release(block); }
