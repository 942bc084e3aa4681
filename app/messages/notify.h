// Warnings and notes, on standard error.
#pragma once

#include <cstdio>
#include <string>

namespace juliascope {

inline void notify(const std::string& message) {
    // If standard error is closed there is nobody left to tell.
    static_cast<void>(std::fputs(("juliascope: " + message + "\n").c_str(), stderr));
}

}  // namespace juliascope
