#include "app/cli/program.h"

#include <csignal>
#include <new>

#include "app/cli/commands.h"
#include "app/cli/interrupt.h"
#include "app/cli/shared_options.h"
#include "app/cli/terminal.h"
#include "render/base/error.h"

namespace juliascope {
namespace {

int run_command(Arguments arguments) {
    const std::string_view command = arguments.empty() ? std::string_view() : arguments.front();
    warn_about_cpu();
    int status = 0;
    if (command == "render") {
        render_command(arguments.subspan(1));
    } else if (command == "animate") {
        animate_command(arguments.subspan(1));
    } else if (command == "find") {
        find_command(arguments.subspan(1));
    } else if (command == "bench") {
        bench_command(arguments.subspan(1));
    } else if (command == "info") {
        info_command(arguments.subspan(1));
    } else if (command == "lab") {
        status = lab_command(arguments.subspan(1));
    } else {
        window_command(arguments);
    }
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output.");
    return status;
}

}  // namespace

int run_program(int argc, char** argv) {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then shows as a failed write.
#endif
    join_terminal();
    try {
        return run_command(std::vector<std::string>(argv + 1, argv + argc));
    } catch (const InputError& error) {
        alert(error.what());
        return 2;
    } catch (const std::bad_alloc&) {
        alert("out of memory. Try a smaller size.");
    } catch (const std::exception& error) {
        alert(error.what());
    }
    InterruptGuard::end_if_interrupted();
    return 1;
}

}  // namespace juliascope
