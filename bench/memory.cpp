#include "memory.hpp"

#include <algorithm>
#include <cstdlib>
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
    const std::size_t lead = std::max(alignment, sizeof(Label));
    auto* start = static_cast<std::byte*>(lead <= alignof(std::max_align_t)
                                              ? std::malloc(lead + bytes)
                                              : std::aligned_alloc(lead, (bytes / lead + 2) * lead));
    if (start == nullptr) std::abort();
    new (start + lead - sizeof(Label)) Label{start, bytes};
    usage().now += bytes;
    usage().peak = std::max(usage().peak, usage().now);
    return start + lead;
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

void* operator new(std::size_t bytes) { return allocate(bytes, alignof(std::max_align_t)); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
    return allocate(bytes, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { release(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept { release(block); }
