// What differs between systems about the standard streams.
#pragma once

#include <cstdio>
#include <string>

namespace juliascope {

// Call this before anything is printed. A Windows program that has a window starts with no console,
// so that a double click opens none. This joins the one that it was started from, if there is one.
void join_terminal();

// Like notify(), for what must be seen. After a double click on Windows it opens a message box.
void alert(const std::string& message);

bool is_terminal(std::FILE* stream);

// Stops Windows from changing line ends in what is read or written.
void make_binary(std::FILE* stream);

}  // namespace juliascope
