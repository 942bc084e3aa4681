// A student's kernel while it is open: its text, kept in step with its file. The text may be edited
// in the window, or the file in another editor.
#pragma once

#include <deque>
#include <filesystem>
#include <vector>

#include "app/gui/background/worker.h"
#include "app/lab/kernel_file.h"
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
    // False if saving would change more than was typed, as it would in a UTF-16 file.
    [[nodiscard]] bool can_be_saved() const { return can_be_saved_; }
    // Throws InputError if the file would be too large to read again.
    void edit(std::string text);
    // A step is a run of typing with no pause, or a change that another program made.
    void undo() { travel(past_, future_); }
    void redo() { travel(future_, past_); }

    // As it is on disk, which is what is compiled.
    [[nodiscard]] const std::string& saved_text() const { return saved_; }
    [[nodiscard]] bool unsaved() const { return text_ != saved_; }

    // Takes in a change to the file, and saves an edit once the typing has paused, or `now`, which
    // also keeps the text of a file that has gone. If text had to go into a new draft, the result
    // says so. Throws std::runtime_error if even that fails, or if the file cannot be read.
    std::string update(bool now = false);

private:
    void watch();
    void begin_step();
    void travel(std::deque<std::string>& from, std::deque<std::string>& to);
    void take(KernelFile file);
    [[nodiscard]] std::string as_bytes(std::string_view text) const;
    [[nodiscard]] std::filesystem::path write_copy() const;
    std::string reload();
    std::string save();
    std::string move_to_drafts(const std::string& cause);

    std::filesystem::path path_;
    std::string text_;
    std::string saved_;
    bool has_byte_order_mark_ = false;
    bool has_crlf_ = false;
    bool can_be_saved_ = true;
    std::deque<std::string> past_;
    std::deque<std::string> future_;
    bool in_step_ = false;
    Stopwatch since_edit_;
    Wake wake_;
    std::atomic<bool> touched_{false};
    Worker watcher_;
};

}  // namespace juliascope
