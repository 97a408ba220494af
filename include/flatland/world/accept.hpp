// A public query's Filter and `accept`, in the form that the entry points take.
#pragma once

#include "edit_count.hpp"
#include "members.hpp"

namespace flatland::detail {

/// What a query has in place of an `accept` that was not given.
struct AcceptAll {
    constexpr bool operator()(Id /*id*/) const { return true; }
};

/// It borrows its arguments, and must outlive what members() returns.
template <class Accept>
class AcceptAdapter {
public:
    AcceptAdapter(const Members<>& all, const EditCount& edits, Filter filter, Accept& accept)
        : all_(all), filter_(filter), ask_{edits, accept}, test_(ask_) {}
    AcceptAdapter(const AcceptAdapter&) = delete;
    AcceptAdapter& operator=(const AcceptAdapter&) = delete;
    ~AcceptAdapter() = default;

    FLATLAND_INLINE FilteredMembers<> members() const {
        if constexpr (std::same_as<Accept, AcceptAll>) return {all_, {filter_}};
        else return {all_, {filter_, &test_}};
    }

private:
    struct Ask {
        const EditCount& edits;
        Accept& accept;

        bool operator()(Id id) const {
            [[maybe_unused]] const std::size_t editsBefore = edits.value();
            const bool isThere = accept(id);
            FLATLAND_ASSERT(
                edits.value() == editsBefore,
                "accept changed the World that called it: collect the ids, and make the changes afterwards");
            return isThere;
        }
    };

    const Members<>& all_;
    Filter filter_;
    Ask ask_;
    IdTest test_;
};

}  // namespace flatland::detail
