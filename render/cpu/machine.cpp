#include "render/cpu/machine.h"

#include <omp.h>
#ifdef _WIN32
#include <windows.h>
#elif defined(__APPLE__)
#include <sys/sysctl.h>
#endif

#include <algorithm>
#include <array>
#include <fstream>
#include <vector>

#include "render/base/size.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

// cgroup v2 has "QUOTA PERIOD" or "max PERIOD" in one file. v1 has two files, and -1 for no limit.
std::optional<int> quota_in(const std::string& folder) {
    long quota = 0;
    long period = 0;
    if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
        std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
        std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    if (quota <= 0 || period <= 0) return std::nullopt;
    return static_cast<int>(divide_up(quota, period));
}

}  // namespace

std::string cpu_name() {
#ifdef _WIN32
    std::array<char, 256> name{};
    DWORD bytes = name.size();
    if (RegGetValueA(HKEY_LOCAL_MACHINE, R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                     "ProcessorNameString", RRF_RT_REG_SZ, nullptr, name.data(),
                     &bytes) == ERROR_SUCCESS)
        return std::string(trimmed(name.data()));
#elif defined(__APPLE__)
    std::array<char, 256> name{};
    std::size_t bytes = name.size();
    if (sysctlbyname("machdep.cpu.brand_string", name.data(), &bytes, nullptr, 0) == 0)
        return name.data();
#else
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name")) return split(line, ':').back();
    }
#endif
    return "unnamed CPU";
}

std::optional<int> cpu_quota(const std::string& root) {
    std::optional<int> tightest;
    std::ifstream groups(root + "/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const std::vector<std::string> fields = split(line, ':');  // id:controllers:path
        if (fields.size() < 3) continue;
        const std::vector<std::string> controllers = split(fields[1], ',');
        const bool version_1 = std::count(controllers.begin(), controllers.end(), "cpu") > 0;
        if (!version_1 && !fields[1].empty()) continue;
        const std::string mount = root + (version_1 ? "/sys/fs/cgroup/cpu" : "/sys/fs/cgroup");
        // A limit on any enclosing group applies too.
        for (std::string path = fields[2];; path.erase(path.rfind('/'))) {
            if (const auto quota = quota_in(mount + path)) {
                tightest = std::min(*quota, tightest.value_or(*quota));
            }
            if (path.find('/') == std::string::npos) break;
        }
    }
    return tightest;
}

int thread_count(int requested) {
    static const int allowed = [] {
        const int available = omp_get_max_threads();
        return std::min(available, cpu_quota().value_or(available));
    }();
    return requested > 0 ? requested : allowed;
}

std::string threads_text(int threads) {
    return std::to_string(threads) + (threads == 1 ? " thread" : " threads");
}

}  // namespace juliascope
