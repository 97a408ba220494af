#include "allocations.hpp"

#include <cstdlib>
#include <new>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define FLATLAND_TEST_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define FLATLAND_TEST_SANITIZED
#endif
#endif

namespace {

flatland::test::Allocations& tally() {
    thread_local flatland::test::Allocations total{0, 0};
    return total;
}

void record(std::size_t bytes) {
    ++tally().count;
    tally().bytes += bytes;
}

}  // namespace

#ifdef FLATLAND_TEST_SANITIZED

// A sanitizer needs its own operator new, and offers a hook instead.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, std::size_t),
                                                         void (*)(const volatile void*));

flatland::test::Allocations flatland::test::allocationsSoFar() {
    [[maybe_unused]] static const int installed = __sanitizer_install_malloc_and_free_hooks(
        [](const volatile void*, std::size_t bytes) { record(bytes); }, [](const volatile void*) {});
    return tally();
}

#else

flatland::test::Allocations flatland::test::allocationsSoFar() { return tally(); }

void* operator new(std::size_t bytes) {
    record(bytes);
    void* block = std::malloc(bytes == 0 ? 1 : bytes);
    if (block == nullptr) std::abort();
    return block;
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }

#endif
