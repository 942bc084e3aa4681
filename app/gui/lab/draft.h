// A student's kernel while it is open: its text, kept in step with its file. The text may be edited
// in the window, or the file in another editor.
#pragma once

#include <filesystem>

#include "app/gui/background/worker.h"
#include "render/base/stopwatch.h"

namespace juliascope {

// Where copies are kept. Empty if there is no home folder.
std::filesystem::path drafts_folder();

// Writes a new file there, with the headers that nvcc needs beside it. Throws std::runtime_error.
std::filesystem::path write_new_draft(const std::string& name, const std::string& text);

class Draft {
public:
    // Throws InputError. `wake` is called when the file has changed.
    Draft(const std::filesystem::path& path, Wake wake);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::string name() const;

    // As the window shows it.
    [[nodiscard]] const std::string& text() const { return text_; }
    void edit(std::string text);
    // It rises whenever the text has been replaced from the file.
    [[nodiscard]] int loads() const { return loads_; }

    // As it is on disk, which is what is compiled.
    [[nodiscard]] const std::string& saved_text() const { return saved_; }
    [[nodiscard]] bool unsaved() const { return text_ != saved_; }

    // Takes in a change to the file, and saves an edit once the typing has paused, or `now`. If an
    // edit had to go into a new draft, the result says so. Throws std::runtime_error if even that
    // fails.
    std::string update(bool now = false);

private:
    void watch();
    std::string reload();
    std::string save();

    std::filesystem::path path_;
    std::string text_;
    std::string saved_;
    int loads_ = 0;
    Stopwatch since_edit_;
    Wake wake_;
    std::atomic<bool> touched_{false};
    Worker watcher_;
};

}  // namespace juliascope
