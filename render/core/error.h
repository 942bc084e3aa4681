// Users' mistakes, kept apart from failures while running. Any other exception is such a failure.
// A message is one line that gives the value, the rule and the way out.
#pragma once

#include <stdexcept>

namespace juliascope {

class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Thrown out of long work when its cancel flag is set.
struct Cancelled : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "cancelled."; }
};

}  // namespace juliascope
