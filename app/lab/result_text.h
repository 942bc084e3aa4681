// What `juliascope lab check` prints: for people, or as JSON to hand in. docs/lab.md lists the
// fields.
#pragma once

#include "app/lab/check.h"

namespace juliascope {

struct LabReport {
    CompileOrder file;
    Compilation compilation;
    CheckResult result;
};

std::string as_text(const LabReport& report);
std::string as_json(const LabReport& report);

// The source that such JSON holds. Throws InputError.
std::string source_in_json(std::string_view text);

// Such as "Wrong: the kernel has no shuffle."
std::string grade_text(const CheckResult& result);
// A timed case, in a few lines.
std::string timing_text(const CaseResult& one);
// Such as "24 registers a thread, occupancy 75%".
std::string resources_text(const CaseResult& one);
// For a case whose share of the pixels is below 1.
std::string shrinking_text(const CaseResult& one);
// Such as "128x128 blocks of 16x16".
std::string launch_text(const LaunchDims& dims);

}  // namespace juliascope
