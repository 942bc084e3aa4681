// Names for numbered frames, from a pattern such as "frames/%05d.png".
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace juliascope {

class FrameNames {
public:
    // Gives nothing if the file's name has no %d or %05d, and throws InputError if it has two.
    static std::optional<FrameNames> from_pattern(const std::filesystem::path& pattern);

    [[nodiscard]] std::filesystem::path name(int number) const;
    [[nodiscard]] std::filesystem::path folder() const { return folder_.empty() ? "." : folder_; }

private:
    std::filesystem::path folder_;
    std::string before_;
    std::string after_;
    int digits_ = 1;
};

}  // namespace juliascope
