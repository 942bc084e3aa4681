// Finds the formula that an entry of type=formula names. It is a block  Name { ... }  in a .frm
// file beside the .par, or a block  frm:Name { ... }  in the .par itself.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace juliascope {

constexpr std::size_t max_frm_files = 32;  // That one .par may name.

struct FrmBlock {
    std::string symmetry;  // From a heading such as Name(XAXIS), in lower case. It may be empty.
    std::string body;
};

class FrmLibrary {
public:
    explicit FrmLibrary(std::filesystem::path folder) : folder_(std::move(folder)) {}

    // A block of the .par itself. `heading` is what follows its "frm:".
    void add(std::string_view heading, std::string_view body);

    // As in Fractint, the named file comes first. `file` may be empty. Throws InputError.
    std::shared_ptr<const FrmBlock> find(const std::string& name, const std::string& file);

private:
    struct Source {
        std::map<std::string, std::shared_ptr<const FrmBlock>> blocks{};  // By name, in lower case.
        std::string why_not{};  // Ends the message about a block that it lacks.

        void add(std::string_view heading, std::string_view body);
    };

    [[nodiscard]] Source read(const std::string& file) const;

    std::filesystem::path folder_;
    Source own_;
    std::map<std::string, Source> files_;
};

}  // namespace juliascope
