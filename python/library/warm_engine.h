// An Engine that serves many calls, and makes of each what `juliascope render` would write.
#pragma once

#include <list>
#include <set>

#include "python/library/host_fields.h"
#include "python/library/library.h"
#include "render/export/export.h"

namespace juliascope::library {

class WarmEngine {
public:
    explicit WarmEngine(const ComputeSettings& settings) : settings_(settings), engine_(settings) {}

    Result make(Call& call, const ExportRequest& request, const PictureShape& shape, bool on_gpu);
    [[nodiscard]] const ComputeSettings& settings() const { return settings_; }
    [[nodiscard]] bool has_no_device() const { return engine_.chain().exhausted(); }

private:
    struct Planned {
        ExportRequest request;
        PictureShape shape;
        PlannedPicture picture;
    };

    const PlannedPicture& plan(const ExportRequest& request, const PictureShape& shape,
                               EngineWorker& worker);
    Array array_from(const Engine::Result& made, const PictureShape& shape,
                     const PlannedPicture& planned, const ChainedDevice& device, Call& call);
    void tell_of_devices(Call& call, const EngineWorker& worker);

    ComputeSettings settings_;
    Engine engine_;
    HostFields fields_;
    std::optional<Planned> planned_;   // Cached, since planning may take two passes.
    std::set<std::string> announced_;  // A device's failure is news only once.
    bool is_new_ = true;
};

// The Engines of the settings that were used last.
class WarmEngines {
public:
    WarmEngine& engine_for(const ComputeSettings& settings);

private:
    std::list<WarmEngine> engines_;  // The latest first.
};

}  // namespace juliascope::library
