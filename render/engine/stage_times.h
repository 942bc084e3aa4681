// Where an export's time goes.
#pragma once

#include <array>
#include <string_view>

#include "render/base/stopwatch.h"

namespace juliascope {

enum class ExportStage { planning, iterating, colouring, copying, encoding, writing };
constexpr std::array<std::string_view, 6> export_stage_names{"planning", "iterating", "colouring",
                                                             "copying",  "encoding",  "writing"};

struct StageTimes {
    std::array<double, export_stage_names.size()> ms{};

    double& operator[](ExportStage stage) { return ms.at(static_cast<std::size_t>(stage)); }
    double operator[](ExportStage stage) const { return ms.at(static_cast<std::size_t>(stage)); }
};

// Adds the time for which it lives to a stage.
class StageTimer {
public:
    StageTimer(StageTimes& times, ExportStage stage) : ms_(times[stage]) {}
    StageTimer(const StageTimer&) = delete;
    StageTimer& operator=(const StageTimer&) = delete;
    ~StageTimer() { ms_ += stopwatch_.elapsed_ms(); }

private:
    double& ms_;
    Stopwatch stopwatch_;
};

}  // namespace juliascope
