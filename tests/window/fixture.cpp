#include "tests/window/fixture.h"

#include <algorithm>

#include "render/cpu/cpu_device.h"
#include "render/formats/scene_file.h"
#include "render/numbers/typed_values.h"
#include "render/plan/planner.h"

namespace juliascope::test {
namespace {

Rect rect_of(const nlohmann::json& edges) {
    const auto [left, top, right, bottom] = edges.get<std::array<int, 4>>();
    return {left, top, {right - left, bottom - top}};
}

}  // namespace

void WindowTest::TearDown() {
    if (HasFailure() && program) std::cerr << program->err() << texts();
}

void WindowTest::open(const Words& arguments) {
    // As a user who has been here before, and left it on the plainest scene.
    const std::filesystem::path last_view = home / ".local/state/juliascope/last-view.toml";
    if (!std::filesystem::exists(last_view)) write_text(last_view, scene_text({Scene()}));
    open_with_only(Words{"--size", "1000x720", "--samples", "1"} + arguments);
}

void WindowTest::open_with_only(const Words& arguments) {
    program.reset();
    pauses_ = 0;
    std::filesystem::remove(home / "report");
    display.run({"xdotool", "mousemove", "5", "100"});  // In the panel's margin.
    program.emplace(Words{executable, "--report", home / "report"} + arguments, folder.path(),
                    display.environment() + environment);
    if (!eventually([&] { return !program->running() || number("frames") > 2; }) ||
        !program->running()) {
        throw std::runtime_error("the window did not open");
    }
}

void WindowTest::input(const Words& xdotool_commands) {
    display.run(Words{"xdotool"} + xdotool_commands);
    display.run({"xdotool", "key", "--delay", "2", "Pause"});
    ++pauses_;
    const bool acted = eventually([&] {
        const nlohmann::json& now = report();
        return !program->running() || (now.at("pauses") >= pauses_ && now.at("settled"));
    });
    if (!acted || !program->running()) throw std::runtime_error("the window did not respond");
}

void WindowTest::move(Spot spot) {
    input({"mousemove", std::to_string(origin.x + spot.x), std::to_string(origin.y + spot.y)});
}

void WindowTest::click(Spot spot, int button) {
    move(spot);
    input({"mousedown", std::to_string(button)});
    input({"mouseup", std::to_string(button)});
}

void WindowTest::click(const std::string& control) {
    for (int notch = 0; notch < 24 && !has_control(control); ++notch) {
        const char* foot = has_control("Compute time") ? "Compute time" : "Path";
        move({20, (has_control(foot) ? place(foot).y : stage().size.height) - 30});
        input({"click", notch < 8 ? "5" : "4"});
    }
    click(middle(place(control)));
}

void WindowTest::drag(Spot from, Spot to, int button) {
    move(from);
    input({"mousedown", std::to_string(button)});
    move({(from.x + to.x) / 2, (from.y + to.y) / 2});
    move(to);
    input({"mouseup", std::to_string(button)});
}

void WindowTest::type_into(const std::string& control, const std::string& text) {
    click(control);
    input({"type", "--", text});
    key("Return");
}

void WindowTest::rest() {
    const bool rested = eventually([&] {
        const nlohmann::json& now = report();
        return now.at("idle") && now.at("exact");
    });
    if (!rested) throw std::runtime_error("the window did not come to rest");
}

// It is polled often, and parsing is slow with no optimisation.
const nlohmann::json& WindowTest::report() const {
    const std::string text = read_text(home / "report");
    if (text != report_text_)
        report_ = text.empty() ? nlohmann::json::object() : nlohmann::json::parse(text);
    report_text_ = text;
    return report_;
}

std::string WindowTest::word(const std::string& key) const {
    return report().value(key, "");
}

int WindowTest::number(const std::string& key) const {
    return report().value(key, 0);
}

bool WindowTest::has_control(const std::string& control) const {
    return report().at("controls").contains(control);
}

Rect WindowTest::place(const std::string& control) const {
    return rect_of(report().at("controls").at(control));
}

Rect WindowTest::stage() const {
    return rect_of(report().at("stage"));
}

Scene WindowTest::scene() const {
    return scene_of(report().at("scene").get<std::map<std::string, std::string>>());
}

std::string WindowTest::texts() const {
    std::string all;
    for (const std::string& text : report().value("texts", Words{})) all += text + "\n";
    return all;
}

testing::AssertionResult WindowTest::shows(const std::string& text) const {
    if (eventually([&] { return texts().find(text) != std::string::npos; }))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the window never showed: " << text;
}

Picture WindowTest::picture() const {
    return display.screenshot().part({origin.x + stage().x, origin.y, stage().size});
}

std::string WindowTest::window_id() const {
    return split(display.run({"xdotool", "search", "--name", "Juliascope"}), '\n').front();
}

void WindowTest::expect_exact_picture(int within) {
    // Away from any control, whose tooltip would cover the picture.
    move(parking.value_or(Spot{stage().x + 3, 3}));
    rest();
    const Size size = stage().size;
    const auto precision = parse_enum<Precision>(word("precision"), precision_names);
    // The plain loop would take too long at depth, where the CPU back end runs the same code.
    const Job job = plan_job(Planner().plan(scene(), size, true).with_its_limit(scene()), size,
                             precision, false);
    CpuDevice cpu;
    const Surface truth = precision == Precision::deep ? render(cpu, job) : reference(job);
    EXPECT_TRUE(std::ranges::equal(read_npy(home / "report.npy", size), truth.counts()));

    Words arguments{"render",
                    "--backend",
                    "cpu",
                    "-o",
                    "expected.png",
                    "--size",
                    std::to_string(size.width) + "x" + std::to_string(size.height)};
    for (const auto& [flag, text] :
         report().at("scene").get<std::map<std::string, std::string>>()) {
        arguments = arguments + Words{"--" + flag, text};
    }
    ASSERT_EQ(run_juliascope(arguments, home).status, 0);
    const Picture expected = read_png(home / "expected.png");
    const int left = stage().x;
    const auto difference = [&] {
        Picture shown = picture();
        const Rect label = has_control("Depth") ? place("Depth") : Rect{};
        for (int y = label.y; y < label.y + label.size.height; ++y) {
            const std::uint8_t* from = expected.at(label.x - left, y);
            std::copy_n(from, 3 * label.size.width,
                        shown.bytes.begin() + (from - expected.bytes.data()));
        }
        return largest_difference(shown, expected);
    };
    // The server may show a frame a moment after the program has handed it over.
    EXPECT_TRUE(eventually([&] { return difference() <= within; }, 20))
        << "the screen is off by " << difference() << describe(scene());
}

}  // namespace juliascope::test
