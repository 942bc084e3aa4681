// Users' mistakes, kept apart from failures while running. Any other exception is such a failure.
// A message is one line that gives the value, the rule and the way out.
#pragma once

#include <atomic>
#include <new>
#include <stdexcept>

namespace juliascope {

class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// A file that cannot be used here and now, but may well be sound: the system would not read it, or
// a later release wrote it.
class FileUnavailable : public InputError {
public:
    using InputError::InputError;
};

// A view that no precision can draw rightly. A wider view of the same set may well do.
class TooDeep : public InputError {
public:
    using InputError::InputError;
};

// Thrown out of long work when its cancel flag is set.
struct Cancelled : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "cancelled."; }
};

inline void throw_if_cancelled(const std::atomic<bool>* cancel) {
    if (cancel != nullptr && cancel->load(std::memory_order_relaxed)) throw Cancelled();
}

// What to tell the user, since the library's own words for a lack of memory mean nothing to them.
inline const char* cause_of(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory." : error.what();
}

}  // namespace juliascope
