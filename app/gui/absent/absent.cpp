// Stands in for the window in a build that has none.
#include "app/gui/gui.h"

namespace juliascope {
namespace {

constexpr const char* reason = "this build has no GUI.";

}  // namespace

bool has_window() {
    return false;
}

void run_window(const WindowOptions& /*options*/) {
    throw NoDisplay(reason);
}

std::vector<Measurement> measure_frames_offscreen(const Trial& /*trial*/,
                                                  const BenchScene& /*scene*/) {
    throw NoDisplay(reason);
}

}  // namespace juliascope
