// The flags that several commands have.
#pragma once

#include <optional>

#include "app/cli/command_line.h"
#include "app/messages/notify.h"
#include "render/compute/compute_settings.h"
#include "render/numbers/decimal.h"
#include "render/numbers/typed_values.h"
#include "render/scene/scene.h"

namespace juliascope {

void add_size_option(CommandLine& command, std::string help, std::optional<Size>& size);
std::vector<int> parse_devices(const std::string& text);
// For a command that refuses a list.
int parse_device(const std::string& text);
void add_compute_options(CommandLine& command, ComputeSettings& settings);

// Says so if the chosen kernel ignores a setting, or does not promise the reference's counts.
void warn_about_kernel(const LaunchSettings& launch, const Notify& tell = notify);

// Says so if the build has no vector code for this CPU.
void warn_about_cpu(const Notify& tell = notify);

// As parse_point(), with a warning if it may mean something else.
DecimalPoint read_typed_point(const std::string& text, const Notify& tell = notify);

}  // namespace juliascope
