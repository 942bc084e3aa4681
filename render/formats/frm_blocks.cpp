#include "render/formats/frm_blocks.h"

#include <fmt/format.h>

#include <optional>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/formats/fractint.h"
#include "render/formats/text_file.h"

namespace juliascope {

// Of two blocks with one name, the first counts.
void FrmLibrary::Source::add(std::string_view heading, std::string_view body) {
    const std::string lower = lower_case(trimmed(heading));
    FrmBlock block{"", std::string(body)};
    if (const std::size_t open = lower.find('('); open != std::string::npos)
        block.symmetry = trimmed(lower.substr(open + 1, lower.find(')', open) - open - 1));
    blocks.try_emplace(lower.substr(0, lower.find_first_of(" \t([")),
                       std::make_shared<const FrmBlock>(std::move(block)));
}

void FrmLibrary::add(std::string_view heading, std::string_view body) {
    own_.add(heading, body);
}

FrmLibrary::Source FrmLibrary::read(const std::string& file) const {
    const std::optional<std::filesystem::path> path = find_dos_file(file, ".frm", folder_);
    if (!path) return {.why_not = fmt::format("and {} is no .frm file beside it.", quote(file))};
    std::string code;
    try {
        code = without_par_comments(read_text_file(*path));
    } catch (const InputError& error) {
        return {.why_not = fmt::format("and {} cannot be read: {}", quote(file), error.what())};
    }
    Source source{.why_not = fmt::format("or in {}.", quote(file))};
    for (std::string_view rest = code;;) {
        const std::size_t open = rest.find('{');
        const std::size_t close = rest.find('}', open);
        if (close == std::string_view::npos) return source;
        const std::string_view before = trimmed(rest.substr(0, open));
        source.add(before.substr(before.rfind('\n') + 1), rest.substr(open + 1, close - open - 1));
        rest.remove_prefix(close + 1);
    }
}

std::shared_ptr<const FrmBlock> FrmLibrary::find(const std::string& name, const std::string& file) {
    if (name.empty()) throw InputError("its type is 'formula', but it has no formulaname.");
    const std::string key = lower_case(name);
    std::string why_not = "and it names no formulafile.";
    if (!file.empty()) {
        const std::string file_key = lower_case(file);
        if (!files_.contains(file_key) && files_.size() < max_frm_files)
            files_[file_key] = read(file);
        why_not = fmt::format("which names over {} formula files, the limit.", max_frm_files);
        if (const auto source = files_.find(file_key); source != files_.end()) {
            if (source->second.blocks.contains(key)) return source->second.blocks.at(key);
            why_not = source->second.why_not;
        }
    }
    if (own_.blocks.contains(key)) return own_.blocks.at(key);
    throw InputError(fmt::format("its formula {} is not in this file, {}", quote(name), why_not));
}

}  // namespace juliascope
