// The kernel that the student has open, if any. Nothing is compiled or run but a file that has been
// opened here.
#pragma once

#include "app/gui/lab/draft.h"
#include "app/gui/lab/kernel_runs.h"

namespace juliascope {

// A student's kernel has one launch for the whole picture, so it gets no higher limit than this.
constexpr std::uint32_t max_lab_iter = 20'000;

// For a picture that the window has finished, with that job. Gives nothing for another formula.
std::optional<LabView> lab_view_of(const FrameRequest& request, const Job& job);

class KernelLab {
public:
    // Is given a sentence for the user, when there is news of the file.
    using Tell = std::function<void(const std::string&)>;

    // `program` is the path of this executable; see app/lab/child.h.
    KernelLab(std::filesystem::path program, Wake wake, Tell tell)
        : program_(std::move(program)), wake_(std::move(wake)), tell_(std::move(tell)) {}

    // These three first save the open kernel. If that fails they throw std::runtime_error, and
    // leave it open.
    void open(const std::filesystem::path& path);
    void open_copy(const std::string& name, const std::string& text);
    void close();
    // Saves the open kernel, and throws if that fails. A second call for the same text does not
    // throw, so that a full disk cannot trap the user.
    void save_before_quitting();

    struct Surroundings {
        std::optional<int> device;
        bool has_new_view = false;  // If not, the kernel keeps its last view.
        std::optional<LabView> view;
    };
    // Call it once a frame.
    void update(const Surroundings& surroundings);
    void run_again() { open_->runs.forget(); }

    // Null unless a kernel is open.
    [[nodiscard]] Draft* draft() { return open_ ? &open_->draft : nullptr; }
    [[nodiscard]] KernelRuns::State state() const {
        return open_ ? open_->runs.state() : KernelRuns::State();
    }
    [[nodiscard]] bool unsaved() const { return open_ && open_->draft.unsaved(); }
    [[nodiscard]] bool busy() const { return open_ && open_->runs.busy(); }

    // The Kernel tab sets this.
    std::optional<Precision> wanted_sass;

private:
    void update_draft(bool now);

    struct Open {
        Open(const std::filesystem::path& path, const std::filesystem::path& program,
             const Wake& wake)
            : draft(path, wake), runs(program, wake) {}

        Draft draft;
        KernelRuns runs;
        std::optional<LabView> view;
        std::optional<std::string> text_at_refused_quit;
    };

    std::filesystem::path program_;
    Wake wake_;
    Tell tell_;
    std::unique_ptr<Open> open_;
};

}  // namespace juliascope
