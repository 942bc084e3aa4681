#include "app/cli/program.h"

int main(int argc, char** argv) {
    return juliascope::run_program(argc, argv);
}
