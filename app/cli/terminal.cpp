#include "app/cli/terminal.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

namespace juliascope {

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void make_binary([[maybe_unused]] std::FILE* stream) {
#ifdef _WIN32
    _setmode(fileno(stream), _O_BINARY);
#endif
}

}  // namespace juliascope
