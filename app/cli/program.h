// The whole program. The Python package has it in a library, and so needs it apart from main().
#pragma once

namespace juliascope {

// Picks the command, and turns its outcome into an exit status.
int run_program(int argc, char** argv);

}  // namespace juliascope
