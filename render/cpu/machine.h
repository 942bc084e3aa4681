// What CPU this is, and how much of it the process may use.
#pragma once

#include <optional>
#include <string>

namespace juliascope {

std::string cpu_name();

// The cores' worth of time that Linux control groups allow, rounded up; none if they set no limit.
// `root` is put before /proc and /sys.
std::optional<int> cpu_quota(const std::string& root = "");

// `requested`, or if that is 0 as many threads as the affinity mask, OMP_NUM_THREADS and the quota
// allow. More than the quota would only be throttled, and a class may share one machine.
int thread_count(int requested = 0);

// "1 thread" or "8 threads".
std::string threads_text(int threads);

}  // namespace juliascope
