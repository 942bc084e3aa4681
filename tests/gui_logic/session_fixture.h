// A window's session with no window, and with a home of its own.
#pragma once

#include <gmock/gmock.h>

#include "app/gui/session/session.h"
#include "tests/support/files.h"

namespace juliascope::test {

class SessionTest : public testing::Test {
protected:
    SessionTest() {
        use_as_home(home);
        settings.backend = BackendChoice::cpu;
        settings.threads = 3;
        restart();
    }

    void restart() {
        WindowOptions options;
        options.adjust = [](Scene& /*scene*/) {};
        session.reset();
        session =
            std::make_unique<Session>(options, load_preferences(),
                                      Desktop{[] {}, [this] { return paste(); },
                                              [this](const std::string& text) { clipboard = text; },
                                              [this] { closed = true; }});
    }

    // Runs frames until the notice has this text.
    testing::AssertionResult says(const std::string& text) {
        const bool said = eventually([&] {
            session->update(false, {640, 480});
            return session->notices.text().find(text) != std::string::npos;
        });
        return testing::AssertionResult(said) << session->notices.text();
    }

    void finish_opening() {
        ASSERT_TRUE(eventually([&] {
            session->update(false, {640, 480});
            return !session->opening();
        }));
    }

    Folder home;
    Folder folder;
    ComputeSettings settings;
    bool closed = false;
    std::string clipboard;
    std::function<std::string()> paste = [this] { return clipboard; };
    std::unique_ptr<Session> session;
};

}  // namespace juliascope::test
