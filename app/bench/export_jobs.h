// Times whole exports, and where their time goes.
#pragma once

#include "app/bench/measurement.h"
#include "render/film/film.h"

namespace juliascope {

struct ExportJob {
    std::string label;
    BenchScene scene;
    int frames = 1;  // One makes a PNG, and more make a stream of PPMs.
    void (*fill)(Film& film) = [](Film& /*film*/) {};
};

const std::vector<ExportJob>& export_jobs();

// `settings` names a back end. A film that would overrun `budget_ms` gets fewer frames over the
// same motion, and a job that still would is made smaller. Throws std::runtime_error if that back
// end's colours are not the reference's.
Measurement time_export(const ExportJob& job, const ComputeSettings& settings, double budget_ms);

}  // namespace juliascope
