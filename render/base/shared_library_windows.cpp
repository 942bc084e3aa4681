#include <windows.h>

#include "render/base/shared_library.h"

namespace juliascope {

// Never from the working folder, where anyone could have left a file of that name.
void* load_shared_library(const std::filesystem::path& path) {
    return LoadLibraryExW(std::filesystem::path(path).make_preferred().c_str(), nullptr,
                          LOAD_LIBRARY_SEARCH_SYSTEM32);
}

void* exported_function(void* library, const char* name) {
    if (library == nullptr) return nullptr;
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

}  // namespace juliascope
