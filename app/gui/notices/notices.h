// The lines over the picture that confirm an action, or say what went wrong.
#pragma once

#include <string>
#include <vector>

#include "render/base/stopwatch.h"

namespace juliascope {

class Notices {
public:
    enum class Kind {
        confirmation,  // It goes away by itself.
        warning,       // It stays until Esc, or until the user's next action is confirmed.
        failure,       // It also goes with the next failure, or when the view changes.
        loss,          // A failure of work in the background. It stays as a warning does.
    };

    // The outcome of the user's latest action, in place of all earlier notices.
    void say(const std::string& sentence, Kind kind = Kind::confirmation);
    // These leave the warnings that are shown. All but a confirmation also go to standard error.
    void add(const std::string& sentence, Kind kind);
    void warn(const std::string& sentence) { add(sentence, Kind::warning); }
    void fail(const std::string& sentence) { add(sentence, Kind::failure); }

    void dismiss() { lines_.clear(); }
    // Call it once a frame.
    void update(bool view_changed);

    [[nodiscard]] std::string text() const;
    // The kind of the gravest line.
    [[nodiscard]] Kind kind() const;
    [[nodiscard]] bool fading() const;

private:
    struct Line {
        std::string text;
        Kind kind;
        Stopwatch age{};
        bool seen = false;  // In a frame whose view was at rest.
    };

    std::vector<Line> lines_;
};

}  // namespace juliascope
