// The package's `juliascope` command. It is a real program and not a Python script, since the lab
// starts its own program again to compile and run a kernel.
#include "python/library/library.h"

int main(int argc, char** argv) {
    return juliascope::library::run(argc, argv);
}
