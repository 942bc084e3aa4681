#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdlib>

#include "app/cli/terminal.h"
#include "app/messages/notify.h"
#include "render/base/wide_text.h"

namespace juliascope {
namespace {

HANDLE handle_of(std::FILE* stream) {
    if (_fileno(stream) < 0) return nullptr;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the C library keeps a handle.
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

bool leads_nowhere(std::FILE* stream) {
    return GetFileType(handle_of(stream)) == FILE_TYPE_UNKNOWN;
}

// Whether nobody can see standard error. The first call must come before the streams are reopened.
bool has_no_reader() {
    static const bool none = GetConsoleCP() == 0 && leads_nowhere(stderr);
    return none;
}

}  // namespace

void join_terminal() {
    AttachConsole(ATTACH_PARENT_PROCESS);
    has_no_reader();
    // The code page belongs to the console, and outlives this program.
    static const UINT code_page = GetConsoleOutputCP();
    if (code_page != 0) {
        SetConsoleOutputCP(CP_UTF8);
        static_cast<void>(std::atexit([] {
            static_cast<void>(std::fflush(stdout));
            SetConsoleOutputCP(code_page);
        }));
    }
    // A stream that has been redirected is left as it is.
    for (std::FILE* stream : {stdout, stderr}) {
        if (leads_nowhere(stream) &&
            std::freopen(code_page != 0 ? "CONOUT$" : "NUL", "w+", stream) == nullptr)
            return;
        if (is_terminal(stream)) make_binary(stream);  // Or the C library may recode the UTF-8.
    }
    static_cast<void>(std::setvbuf(stderr, nullptr, _IONBF, 0));
}

void alert(const std::string& message) {
    notify(message);
    if (has_no_reader())
        MessageBoxW(nullptr, wide_text(message).c_str(), L"Juliascope", MB_ICONWARNING);
}

// isatty() would also take NUL for a terminal.
bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0;
}

void make_binary(std::FILE* stream) {
    _setmode(_fileno(stream), _O_BINARY);
}

}  // namespace juliascope
