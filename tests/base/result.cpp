#include "../support/assertion.hpp"

#include <doctest/doctest.h>

#include <flatland/base/result.hpp>

#include <set>
#include <type_traits>
#include <vector>

namespace flatland::test {
namespace {

TEST_CASE("a Result holds a value or a problem") {
    Result<std::vector<int>> good = std::vector<int>{1, 2};
    CHECK(good.has_value());
    CHECK(static_cast<bool>(good));
    CHECK_FALSE(good.error());
    good->push_back(3);
    CHECK((*good).size() == 3);
    CHECK(std::as_const(good)->back() == 3);
    CHECK((*std::as_const(good)).front() == 1);

    const Result<std::vector<int>> bad = Problem{Fault::edgesCross, 2, 5};
    CHECK_FALSE(bad);
    CHECK(bad.error() == Problem{Fault::edgesCross, 2, 5});
    CHECK(asserts("describe", [&] { CHECK(bad->empty()); }));
}

TEST_CASE("a loop over a temporary Result does not dangle") {
    const auto make = [] { return Result<std::vector<int>>(std::vector<int>{1, 2, 3}); };
    static_assert(!std::is_reference_v<decltype(*make())>);
    int sum = 0;
    for (const int item : *make()) sum += item;
    CHECK(sum == 6);

    using Constant = const Result<std::vector<int>>;
    static_assert(!std::is_reference_v<decltype(*std::declval<Constant>())>);
    for (const int item : *Constant(make())) sum += item;
    CHECK(sum == 12);
}

TEST_CASE("each fault has a sentence of its own, with a cause and a remedy") {
    std::set<std::string_view> sentences{describe(Fault::none)};
    for (int fault = 1; fault <= static_cast<int>(Fault::tooLarge) + 1; ++fault) {
        const std::string_view sentence = describe(static_cast<Fault>(fault));
        CHECK(sentence.find(": ") != std::string_view::npos);
        CHECK(sentence.back() == '.');
        CHECK(sentences.insert(sentence).second);
    }
}

}  // namespace
}  // namespace flatland::test
