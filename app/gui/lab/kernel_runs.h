// Compiles and runs each version of a student's kernel in the background, by way of child
// processes.
#pragma once

#include "app/gui/background/frame_request.h"
#include "app/gui/background/worker.h"
#include "app/lab/child.h"

namespace juliascope {

// A view that a student's kernel can draw: the Julia set of z² + c, in float or double, with no
// shear.
struct LabView {
    FrameRequest shown;  // What the window had asked for.
    Scene scene;         // The same, with a fixed precision and a limit that one launch can reach.

    bool operator==(const LabView&) const = default;
};

// A kernel that has run to its end, whether or not it was right, and what it drew.
struct KernelPicture {
    std::shared_ptr<const Compilation> compilation;
    LabView view;
    CheckResult result;
};

class KernelRuns {
public:
    struct Task {
        std::filesystem::path path;
        std::string source;
        std::optional<int> device;  // With none, it is simulated.
        std::optional<LabView> view;
        std::optional<Precision> sass;  // If that listing is wanted.

        bool operator==(const Task&) const = default;
    };

    struct Sass {
        std::string text;  // Or why it was not found.
        bool found;
    };

    struct State {
        std::shared_ptr<const Compilation> compilation;  // These two are of the latest text...
        std::shared_ptr<const CheckResult> result;
        std::shared_ptr<const KernelPicture> picture;  // ...while this may be of an earlier one.
        std::shared_ptr<const Sass> sass;
        std::string problem;  // With the tools, not with the kernel.
    };

    // `program` is the path of this executable; see app/lab/child.h.
    KernelRuns(std::filesystem::path program, Wake wake);

    // Does nothing if the task is the same as the last.
    void ask(const Task& task);
    // The next task is done from the start.
    void forget() { task_.reset(); }

    [[nodiscard]] State state() const { return state_.get(); }
    [[nodiscard]] bool busy() const { return worker_.busy(); }

private:
    void work(const Task& task, const std::atomic<bool>& cancel);
    void start_spare(const Task& task);
    void compile(const Task& task, const std::atomic<bool>& cancel);
    // Keeps the picture, if there is one.
    CheckResult run(const std::shared_ptr<const Compilation>& compilation, const Task& task,
                    const std::atomic<bool>& cancel);
    void disassemble(Precision precision, const std::atomic<bool>& cancel);

    std::filesystem::path program_;
    Wake wake_;
    std::optional<Task> task_;
    std::atomic<bool> afresh_{false};
    Shared<State> state_;

    // These are the worker's own.
    std::optional<std::string> compiled_source_;
    bool latest_is_spent_ = false;  // It does not compile, or has crashed or hung.
    std::optional<LabView> latest_view_;
    std::unique_ptr<CheckChild> spare_;  // Started ahead of need.
    // The last child. It is reaped only after its result is shown.
    std::unique_ptr<CheckChild> used_;

    Worker worker_;
};

// A long launch would hold up the window's own. See also short_launches.h.
constexpr double window_limit_s = 2;

}  // namespace juliascope
