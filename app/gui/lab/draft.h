// A student's kernel while it is open: its text, kept in step with its file. The text may be edited
// in the window, or the file in another editor.
#pragma once

#include <deque>
#include <filesystem>
#include <vector>

#include "app/gui/background/worker.h"
#include "render/base/stopwatch.h"

namespace juliascope {

// Where copies are kept. Empty if there is no home folder.
std::filesystem::path drafts_folder();

// Writes a new file there, with the headers that nvcc needs beside it. Throws std::runtime_error.
std::filesystem::path write_new_draft(const std::string& name, const std::string& text);

// The files there, by name.
std::vector<std::filesystem::path> saved_drafts();

class Draft {
public:
    // Throws InputError. `wake` is called when the file has changed.
    Draft(const std::filesystem::path& path, Wake wake);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::string name() const;

    // As the window shows it.
    [[nodiscard]] const std::string& text() const { return text_; }
    void edit(std::string text);
    // A step is a run of typing with no pause, or a change that another program made.
    void undo() { travel(past_, future_); }
    void redo() { travel(future_, past_); }

    // As it is on disk, which is what is compiled.
    [[nodiscard]] const std::string& saved_text() const { return saved_; }
    [[nodiscard]] bool unsaved() const { return text_ != saved_; }

    // Takes in a change to the file, and saves an edit once the typing has paused, or `now`, which
    // also brings back a file that has gone. If an edit had to go into a new draft, the result says
    // so. Throws std::runtime_error if even that fails.
    std::string update(bool now = false);

private:
    void watch();
    void begin_step();
    void travel(std::deque<std::string>& from, std::deque<std::string>& to);
    std::string reload();
    std::string save();

    std::filesystem::path path_;
    std::string text_;
    std::string saved_;
    std::deque<std::string> past_;
    std::deque<std::string> future_;
    bool in_step_ = false;
    Stopwatch since_edit_;
    Wake wake_;
    std::atomic<bool> touched_{false};
    Worker watcher_;
};

}  // namespace juliascope
