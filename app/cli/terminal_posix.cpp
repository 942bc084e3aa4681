#include <unistd.h>

#include "app/cli/terminal.h"
#include "app/messages/notify.h"

namespace juliascope {

void join_terminal() {}

void alert(const std::string& message) {
    notify(message);
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void make_binary(std::FILE* /*stream*/) {}

}  // namespace juliascope
