#include "app/cli/cluster.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <limits>

#include "app/messages/notify.h"
#include "cuda/gpu.h"
#include "render/base/error.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

constexpr int max_shards = 1'000'000;

struct LauncherVariables {
    const char* rank;
    const char* size;
    const char* local_rank;
};

// Open MPI, then MPICH and Intel MPI, then srun. Not SLURM_NTASKS: a batch script has that too,
// and it is only one process.
constexpr std::array launchers{
    LauncherVariables{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK"},
    LauncherVariables{"PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID"},
    LauncherVariables{"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID"},
};

std::optional<int> variable(const char* name, int min, int max) {
    const char* text = std::getenv(name);
    if (text == nullptr) return std::nullopt;
    return with_name(fmt::format("the launcher's {}", name),
                     [&] { return static_cast<int>(parse_integer(text, min, max)); });
}

// `srun -n 4 --pty bash` gives one shell, with the variables of the first of four tasks. A program
// that is started from that shell runs alone. A program that srun starts from there is a real task.
bool in_interactive_shell(int rank) {
    const bool by_mpirun =
        std::getenv("OMPI_COMM_WORLD_RANK") != nullptr || std::getenv("MPI_LOCALRANKID") != nullptr;
    return rank == 0 && !by_mpirun && std::getenv("SLURM_PTY_PORT") != nullptr &&
           variable("SLURM_TASK_PID", 0, std::numeric_limits<int>::max()) != getpid();
}

}  // namespace

void Cluster::add_to(CommandLine& command) {
    command.options.push_back(
        {"--shard", "I/N",
         "This is process I, from 0, of N that share the job [from mpirun or srun]",
         [this](const std::string& text) {
             const std::vector<std::string> parts = split(text, '/');
             if (parts.size() != 2) throw InputError(quote(text) + " is not I/N, as in 0/4.");
             const auto count = static_cast<int>(parse_integer(parts[1], 1, max_shards));
             by_flag_ = {static_cast<int>(parse_integer(parts[0], 0, count - 1)), count};
         }});
}

Shard Cluster::shard() const {
    if (by_flag_) return *by_flag_;
    for (const LauncherVariables& launcher : launchers) {
        const std::optional<int> size = variable(launcher.size, 1, max_shards);
        const std::optional<int> rank = size ? variable(launcher.rank, 0, *size - 1) : std::nullopt;
        if (!rank) continue;
        if (*size == 1 || !in_interactive_shell(*rank)) return {*rank, *size};
        notify(
            fmt::format("this looks like srun's interactive shell, so this process does the whole "
                        "job. If it is one of {0} tasks, add --shard 0/{0}.",
                        *size));
        break;
    }
    return {};
}

void Cluster::choose_device(ComputeSettings& settings) {
    if (!settings.devices.empty() || !may_use_gpu(settings.backend)) return;
    for (const LauncherVariables& launcher : launchers) {
        const std::optional<int> local_rank = variable(launcher.local_rank, 0, max_shards);
        if (!local_rank) continue;
        settings.insists_on_gpu = true;
        // A batch script or a lone task has no partners, so all of its GPUs are its own.
        if (*local_rank > 0 || variable(launcher.size, 1, max_shards) > 1)
            settings.devices = {*local_rank %
                                std::max(1, static_cast<int>(survey_gpus().devices.size()))};
        return;
    }
}

}  // namespace juliascope
