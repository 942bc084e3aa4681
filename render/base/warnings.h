// Sentences for the user about a file or a picture. They are a list, so that none hides another.
#pragma once

#include <string>
#include <vector>

namespace juliascope {

class Warnings {
public:
    // Leaves out an empty sentence, a repeat, and all past the twentieth.
    void add(const std::string& sentence);
    void add(const Warnings& more);

    [[nodiscard]] const std::vector<std::string>& all() const { return sentences_; }
    [[nodiscard]] bool empty() const { return sentences_.empty(); }
    // A line for each sentence.
    [[nodiscard]] std::string text() const;

    bool operator==(const Warnings&) const = default;

private:
    std::vector<std::string> sentences_;
};

}  // namespace juliascope
