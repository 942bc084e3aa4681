// A .npy has no room for notes, so a JSON file beside it can say what it holds; see docs/export.md.
#pragma once

#include "render/base/atomic_file.h"
#include "render/export/fields.h"
#include "render/formats/document.h"

namespace juliascope {

// The array's name, ending in .json.
std::filesystem::path sidecar_name(const std::filesystem::path& array);

// Whether that file is there, and is a sidecar.
bool has_sidecar(const std::filesystem::path& array);

class Sidecar {
public:
    // Throws InputError if the name is taken by anything but an earlier sidecar.
    Sidecar(const std::filesystem::path& array, IfExists if_exists);

    // `document` must have an ExportRecord, and `job` is the one that computes the array.
    void write(const Document& document, Field field, const Job& job);
    void commit() { file_.commit(); }

private:
    AtomicFile file_;
};

}  // namespace juliascope
