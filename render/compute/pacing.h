// What the window asks of a device so that no frame has to wait for it. This base class is for a
// device that promises nothing, and works only inside advance().
#pragma once

#include "render/compute/compute_settings.h"
#include "render/compute/job.h"

namespace juliascope {

class Pacing {
public:
    virtual ~Pacing() = default;

    // False while the device compiles the job's formula in the background, for which start() would
    // wait. Another thread may be using the device meanwhile.
    virtual bool ready_for(const Job& /*job*/, Channels /*channels*/,
                           const ComputeSettings& /*settings*/) {
        return true;
    }
    // Whether the job would be done in a moment even if no pixel escaped.
    virtual bool surely_quick(const Job& /*job*/, const ComputeSettings& /*settings*/) {
        return false;
    }

    // Whether a job goes on between two calls of advance(). If so, drop() tells it to end.
    [[nodiscard]] virtual bool works_unattended() const { return false; }
    virtual void drop() {}
    virtual void drop_and_wait() {}
};

}  // namespace juliascope
