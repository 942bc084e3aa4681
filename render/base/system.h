// The operating system that this is built for. Where it can, code tests this value in place of an
// #ifdef, so that every system's case is compiled, and can be tested, on any other.
#pragma once

namespace juliascope {

enum class System { linux_like, windows, macos };

#ifdef _WIN32
constexpr System this_system = System::windows;
#elif defined(__APPLE__)
constexpr System this_system = System::macos;
#else
constexpr System this_system = System::linux_like;
#endif

}  // namespace juliascope
