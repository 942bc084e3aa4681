#include <dlfcn.h>

#include "render/base/shared_library.h"

namespace juliascope {

void* load_shared_library(const std::filesystem::path& path) {
    return dlopen(path.c_str(), RTLD_NOW);
}

void* exported_function(void* library, const char* name) {
    return library != nullptr ? dlsym(library, name) : nullptr;
}

}  // namespace juliascope
