// The orders and results that pass between the program and its child, as bytes.
#pragma once

#include <optional>

#include "app/lab/check.h"

namespace juliascope {

// A message is CBOR, then its length in 16 digits, then this.
constexpr std::string_view wire_end =
    "\x04"
    "end of the child's message"
    "\x04";

// Each message is a CompileOrder, a Compilation, a CheckOrder or a CheckResult.
template <typename Message>
std::string to_wire(const Message& message);

// A message can follow any other text, such as what a kernel has printed. This takes it off the
// end. It gives nothing if there is none there.
template <typename Message>
std::optional<Message> take_from_wire(std::string& bytes);

}  // namespace juliascope
