// The one line over the picture that confirms an action, or says what went wrong.
#pragma once

#include <string>

#include "app/messages/notify.h"
#include "render/base/stopwatch.h"
#include "render/base/text.h"

namespace juliascope {

class Notices {
public:
    enum class Kind { confirmation, warning, failure };

    // A confirmation goes away by itself. The others stay until the next notice, or Esc.
    void say(const std::string& sentence, Kind kind = Kind::confirmation) {
        text_ = as_sentence(sentence);
        kind_ = kind;
        age_ = {};
    }
    // These two also go to standard error.
    void warn(const std::string& sentence) { complain(sentence, Kind::warning); }
    void fail(const std::string& sentence) { complain(sentence, Kind::failure); }

    void dismiss() { text_.clear(); }
    void expire() {
        if (fading() && age_.elapsed_ms() > 1500 + 20 * static_cast<double>(text_.size()))
            dismiss();
    }

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] bool fading() const { return !text_.empty() && kind_ == Kind::confirmation; }

private:
    void complain(const std::string& sentence, Kind kind) {
        const std::string shown = text_;
        say(sentence, kind);
        if (text_ != shown) notify(sentence);  // What fails at every frame is said once.
    }

    std::string text_;
    Kind kind_ = Kind::confirmation;
    Stopwatch age_;
};

}  // namespace juliascope
