// Python's keywords are the command line's options, with "_" for "-" and no dashes in front.
#pragma once

#include "app/cli/file_options.h"
#include "app/cli/scene_options.h"
#include "app/cli/size_options.h"
#include "python/library/library.h"

namespace juliascope::library {

std::string keyword_for(std::string flag);

// Applies them in the order of the command's options. Throws UnknownKeyword or InputError.
void apply_keywords(const CommandLine& command, const Keywords& keywords);

// Leaves out the options whose keywords are in `unwanted`.
void drop_options(CommandLine& command, std::initializer_list<std::string_view> unwanted);

// The options of compute() or of render(). `command` points to the other members.
struct PictureOptions {
    PictureOptions(Product product, Call& call);
    PictureOptions(const PictureOptions&) = delete;
    PictureOptions& operator=(const PictureOptions&) = delete;

    SizeOptions size;
    FileFlags file;
    SceneOptions scene;
    ComputeSettings settings;
    CommandLine command;
};

}  // namespace juliascope::library
