// Writes an .exr through OpenEXR's C library. Each row is compressed by itself, so threads can
// encode strips of any height at the same time, and the bytes do not depend on how they were cut.
#pragma once

#include <exception>
#include <memory>
#include <string>

#include "render/base/atomic_file.h"
#include "render/export/exr_pixels.h"

struct _priv_exr_context_t;  // NOLINT(bugprone-reserved-identifier): it is OpenEXR's name.

namespace juliascope {

struct ExrHeader {
    Size size;
    bool has_opacity = false;
    std::string scene_text;
    double dpi = 0;  // 0 if it has none.
};

// The functions throw std::runtime_error, as when the disk is full.
class ExrWriter {
public:
    // Writes the header. `file` must outlive the writer.
    ExrWriter(AtomicFile& file, const ExrHeader& header);
    ExrWriter(const ExrWriter&) = delete;
    ExrWriter& operator=(const ExrWriter&) = delete;
    ~ExrWriter() = default;

    // Gives each row's compressed bytes. Several threads may call it at once, and beside append().
    [[nodiscard]] std::vector<std::string> encode(const ExrRows& rows) const;
    // Takes the rows from the top down. The last one completes the file.
    void append(const std::vector<std::string>& rows);

private:
    struct Finish {
        void operator()(_priv_exr_context_t* context) const;
    };

    void start();
    void describe(const ExrHeader& header);
    void check_writing(std::int32_t result) const;

    AtomicFile& file_;
    std::exception_ptr write_failure_;  // No exception may pass through the library's C.
    std::unique_ptr<_priv_exr_context_t, Finish> context_;
    int next_row_ = 0;
};

}  // namespace juliascope
