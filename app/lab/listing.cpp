#include "app/lab/listing.h"

#include <fmt/format.h>

#include <cstdint>
#include <random>
#include <utility>

#include "app/lab/toolkit_folders.h"
#include "app/simulator/parser.h"
#include "render/base/atomic_file.h"
#include "render/base/paths.h"
#include "render/base/subprocess.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

bool mentions(std::string_view line, std::string_view word) {
    return line.find(word) != std::string_view::npos;
}

// Inline assembly brings the file's own text into the PTX. The tabs that line it up are kept.
std::string plain_line(std::string_view line) {
    std::string shown;
    for (std::size_t tab = 0; (tab = line.find('\t')) != std::string_view::npos;) {
        shown += plain_text(line.substr(0, tab), SIZE_MAX) + '\t';
        line.remove_prefix(tab + 1);
    }
    return shown + plain_text(line.substr(0, line.find_last_not_of('\r') + 1), SIZE_MAX);
}

// nvdisasm reads only a file.
class TemporaryFile {
public:
    explicit TemporaryFile(std::string_view bytes) {
        write_file(path_, bytes, IfExists::refuse, Durability::cached);
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
    }

    [[nodiscard]] std::string name() const { return path_.string(); }

private:
    std::filesystem::path path_ =
        temporary_folder() / fmt::format("juliascope-{:x}.cubin", std::random_device()());
};

std::string disassembled(const std::string& cubin, int architecture,
                         const std::atomic<bool>* cancel) {
    const TemporaryFile file(cubin);
    std::string failure = "the SASS needs NVIDIA's nvdisasm, which was not found.";
    for (const std::filesystem::path& folder : toolkit_folders()) {
        const std::string program = (folder / "nvdisasm").string();
        try {
            Subprocess process({program, "--print-code", file.name()});
            if (process.wait(cancel) == 0) return process.output(std::size_t{64} << 20);
            failure = fmt::format("{} failed, and said {}.", plain_text(program, 4096),
                                  quote(trimmed(process.errors())));
        } catch (const std::system_error&) {
            continue;  // It is not in that folder.
        }
    }
    throw std::runtime_error(joined(failure, how_to_get_nvdisasm(architecture)));
}

}  // namespace

std::string ptx_listing(std::string_view ptx, std::string_view name, std::string_view source) {
    const std::string own_file = std::to_string(simulator::number_of_file(ptx, name));
    const std::vector<std::string_view> source_lines = lines_of(source);
    std::string text;
    std::size_t shown = 0;
    bool skipping = false;
    for (const std::string_view line : lines_of(ptx)) {
        const std::vector<std::string> words = words_of(line, 3);
        if (words.empty()) continue;
        skipping = skipping || mentions(line, fmt::format(".entry {}(", launch_probe)) ||
                   words[0] == ".section";
        if (skipping) {
            skipping = line != "}" && line != "\t}";
        } else if (words[0] == ".loc") {
            const std::size_t number = words[1] == own_file ? std::stoul(words[2]) : 0;
            if (number == 0 || number > source_lines.size() ||
                std::exchange(shown, number) == number)
                continue;
            text +=
                fmt::format("// {}: {}\n", number, plain_text(trimmed(source_lines[number - 1])));
        } else if (words[0] != ".file" && words[0] != "//") {
            text += plain_line(line) + '\n';
        }
    }
    return text;
}

std::string sass_listing(const Binary& binary, int architecture, const std::atomic<bool>* cancel) {
    if (binary.cubin.empty()) {
        throw std::runtime_error(
            "there is no SASS, since this NVRTC is older than the GPU. The driver compiles the "
            "PTX.");
    }
    const std::string all = disassembled(binary.cubin, architecture, cancel);
    std::string text;
    bool wanted = false;
    for (const std::string_view line : lines_of(all)) {
        if (line.starts_with("//-----")) {
            wanted = !mentions(line, launch_probe);
        } else if (wanted && trimmed(line).starts_with("/*")) {
            text += fmt::format("  {}\n", trimmed(line));
        } else if (wanted && line.ends_with(':') && !line.starts_with(".text")) {
            text.append(line) += '\n';
        }
    }
    return text.substr(0, text.rfind(";\n") + 2);  // A last label marks the end.
}

}  // namespace juliascope
