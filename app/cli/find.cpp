// juliascope find: prints a value of c that can be named, to any number of digits.
#include <fmt/format.h>

#include <future>

#include "app/cli/commands.h"
#include "app/cli/find_options.h"

namespace juliascope {
namespace {

constexpr const char* find_footer =
    R"(It prints RE,IM. From z = 0, or the formula's critical point, z at step M + N then equals z at
step M, and neither could be less.
Exit status: 0 found, 1 there is none, 2 bad input.)";

// The flags with which `render` draws that view of the map.
std::string flags_of_copy(const View& copy) {
    return fmt::format("--plane parameter --center {} --span {} --rotate {} --shear {}",
                       copy.center.text(), copy.span.text(), copy.rotation_deg,
                       shear_text(copy.shear));
}

}  // namespace

void find_command(Arguments arguments) {
    FindOptions options;
    CommandLine command{"juliascope find",
                        "Finds the centre of a component of a formula's map, a Misiurewicz point, "
                        "or where a ray lands.",
                        {},
                        find_footer};
    options.add_to(command);
    if (!command.parse(arguments)) return;

    std::future<FoundPoint> result = std::async(std::launch::async, &FindOptions::find, &options);
    if (result.wait_for(std::chrono::seconds(3)) != std::future_status::ready)
        notify("still looking. Long periods and many digits take a while, and Ctrl-C stops it.");
    const FoundPoint found = result.get();
    fmt::print("{}\n", found.copy           ? flags_of_copy(found.copy->view)
                       : found.rays.empty() ? found.c.text()
                                            : angles_text(found.rays));
    if (!found.name.empty() && !options.knows_its_name()) notify("that is " + found.name + ".");
    if (const std::string doubt = doubt_about(found); !doubt.empty()) notify(doubt);
}

}  // namespace juliascope
