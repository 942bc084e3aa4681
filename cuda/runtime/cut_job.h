// The launches of a job in float or double. The chosen kernel covers a band, in pieces if need be.
// It knows nothing of lists, so another kernel collects the pixels that it left unfinished.
#pragma once

#include "cuda/runtime/launch_series.h"

namespace juliascope {

class CutJob final : public LaunchSeries {
public:
    using LaunchSeries::LaunchSeries;

    void start(const Job& new_job, const LaunchSettings& launch) override;
    void step(Pixels out) override;
    double worst_case_ms(const Job& whole, const LaunchSettings& launch) override;
    double run_uncut(const Job& whole, const LaunchSettings& launch, Pixels out) override;

private:
    enum class Stage { first_launches, collect, resume };

    void begin_band(int top);
    void launch_piece(Pixels out);
    template <typename T>
    void collect(Pixels out);
    template <typename T>
    void resume(Pixels out);
    void begin_round();

    Job first_job_;  // With the budget of the first launches.
    PreparedKernel kernel_;
    Pace pace_;

    Stage stage_ = Stage::first_launches;
    int piece_width_ = 0;
    int next_column_ = 0;
    OrbitList next_list_{};
    unsigned orbit_count_ = 0;
    unsigned next_orbit_ = 0;
};

}  // namespace juliascope
