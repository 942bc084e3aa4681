#include "python/library/attempt.h"

#include "render/find/landmarks.h"

namespace juliascope::library {
namespace {

template <typename Kind>
bool is_a(const std::exception& error) {
    return dynamic_cast<const Kind*>(&error) != nullptr;
}

Failure failure_of(const std::exception& error) {
    if (is_a<UnknownKeyword>(error)) return Failure::keyword;
    if (is_a<InputError>(error)) return Failure::input;
    if (is_a<NotFound>(error)) return Failure::not_found;
    if (is_a<Cancelled>(error)) return Failure::cancelled;
    return is_a<std::bad_alloc>(error) ? Failure::memory : Failure::other;
}

}  // namespace

Notify notes_for(Call& call) {
    return [&call](const std::string& note) {
        if (!note.empty()) call.notes.push_back(note);
    };
}

void record_failure(Call& call, const std::exception& error) {
    call.failure = failure_of(error);
    call.cause = cause_of(error);
}

}  // namespace juliascope::library
