// How the library's functions report to a Call.
#pragma once

#include "app/messages/notify.h"
#include "python/library/library.h"
#include "render/base/error.h"

namespace juliascope::library {

class UnknownKeyword : public InputError {
public:
    using InputError::InputError;
};

// Puts a note in the call, unless the note is empty.
Notify notes_for(Call& call);

void record_failure(Call& call, const std::exception& error);

// Gives the result of `work`, or else puts the cause of its failure in `call`.
template <typename Work>
auto attempt(Call& call, const Work& work) -> std::optional<decltype(work())> {
    try {
        return work();
    } catch (const std::exception& error) {
        record_failure(call, error);
        return std::nullopt;
    }
}

}  // namespace juliascope::library
