// Warnings and notes, on standard error.
#pragma once

#include <cstdio>
#include <functional>
#include <string>

namespace juliascope {

inline void notify(const std::string& message) {
    // If standard error is closed there is nobody left to tell.
    static_cast<void>(std::fputs(("juliascope: " + message + "\n").c_str(), stderr));
}

// Stands for notify() in code that the Python package shares, where a note becomes a warning.
using Notify = std::function<void(const std::string& message)>;

}  // namespace juliascope
