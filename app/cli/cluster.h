// This process's place in a job that a cluster's launcher started, or that --shard describes.
#pragma once

#include "app/cli/command_line.h"
#include "render/export/film_export.h"

namespace juliascope {

class Cluster {
public:
    void add_to(CommandLine& command);

    // --shard overrides the launcher.
    [[nodiscard]] Shard shard() const;
    // Gives each of a machine's processes one of its GPUs, unless --device has named any.
    static void choose_device(ComputeSettings& settings);

private:
    std::optional<Shard> by_flag_;
};

}  // namespace juliascope
