#include "app/gui/panels/kernel_tab.h"

#include <fmt/format.h>

#include "app/lab/lab_files.h"
#include "app/lab/ladder.h"
#include "app/lab/result_text.h"
#include "cuda/launch/kernel_table.h"

namespace juliascope {
namespace {

// This example is listed after the built-in kernels.
constexpr std::string_view plain_example = "plain CUDA";

std::string plain_source() {
    return std::string(lab_files().at("assets/lab/plain.cu"));
}

// Float or double: the one that the picture computes in, even if it is deep.
Precision listed_precision(const PanelContext& context) {
    return arithmetic_of(context.picture.viewport().precision());
}

// A warning that can be copied, since it may hold a command and its text cannot be selected.
void draw_copyable(const PanelContext& context, const std::string& text) {
    context.ui.paragraph(text, colours::warning);
    if (context.ui.button("Copy this message", "")) context.session.copy(text, "the message");
}

// The compiler's, and then the simulator's.
std::vector<Diagnostic> complaints_of(const KernelRuns::State& state) {
    std::vector<Diagnostic> all;
    if (state.compilation) all = state.compilation->diagnostics;
    if (!state.result) return all;
    for (const simulator::Finding& one : state.result->findings)
        all.push_back({false, one.line, 0, one.message});
    return all;
}

void draw_result(Widgets& ui, const CheckResult& result) {
    ui.paragraph(grade_text(result), result.grade == Grade::right ? colours::good : colours::error);
    if (!result.hint.empty()) ui.paragraph(result.hint, colours::text);
    for (const CaseResult& one : result.cases) {
        if (one.is_measured && !one.mistakes.any()) ui.paragraph(timing_text(one));
    }
    if (!result.printed.empty()) ui.paragraph("The kernel printed:\n" + result.printed);
}

}  // namespace

void KernelTab::draw(const PanelContext& context) {
    KernelLab& lab = context.session.lab;
    if (lab.draft() != nullptr) draw_file_row(context, *lab.draft());
    if (lab.draft() == nullptr) return draw_examples(context);
    drafts_.reset();

    const KernelRuns::State state = lab.state();
    const float room = ImGui::GetContentRegionAvail().y;
    draw_page(context, *lab.draft(), state, room - std::min(context.ui.px(110), room / 3));
    ImGui::BeginChild("outcome");
    draw_outcome(context, state);
    ImGui::EndChild();
}

void KernelTab::draw_examples(const PanelContext& context) {
    Widgets& ui = context.ui;
    std::vector<std::string_view> names = kernel_names();
    names.push_back(plain_example);
    const bool changed =
        ui.menu("Source", names, "Each kernel adds one idea to the one before.", example_);
    const KernelInfo* rung = names[example_] == plain_example
                                 ? nullptr
                                 : &kernel_of({std::string(names[example_]), {}, 0});
    if (changed || example_text_.empty()) {
        example_text_ = rung != nullptr ? rung_source(*rung) : plain_source();
        example_can_be_copied_ = rung == nullptr || can_copy(*rung);
        example_view_.go_to(1);
    }

    ImGui::BeginDisabled(!example_can_be_copied_);
    if (ui.main_button("Edit a copy",
                       "It is compiled, checked and timed as you type, and kept on disk.",
                       Widgets::share_of_row(2))) {
        context.session.attempt([&] {
            rung != nullptr ? context.session.lab.open_copy(rung->file + ".cu", rung_copy(*rung))
                            : context.session.lab.open_copy("plain.cu", plain_source());
        });
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    draw_openers(context);
    example_view_.draw(ui, "Code", {example_text_}, ImGui::GetContentRegionAvail().y);
}

void KernelTab::draw_openers(const PanelContext& context) {
    Widgets& ui = context.ui;
    Session& session = context.session;
    if (ui.button("Open a kernel…",
                  "A .cu file, which is then run. Edit it here or in your own editor.", -1)) {
        session.chooser.ask(
            {"Open a kernel, and run it", false, {}, [&session](const auto& path, IfExists) {
                 session.open_kernel(path);
             }});
    }
    if (!drafts_) drafts_ = saved_drafts();
    if (drafts_->empty()) return;
    std::vector<std::string> names;
    for (const std::filesystem::path& path : *drafts_)
        names.push_back(plain_text(path.filename().string()));
    std::size_t chosen = names.size();
    if (ui.menu("Your drafts", std::vector<std::string_view>(names.begin(), names.end()),
                "The copies that you have made. Choosing one runs it.", chosen))
        session.open_kernel(drafts_->at(chosen));
}

void KernelTab::draw_file_row(const PanelContext& context, const Draft& draft) {
    Widgets& ui = context.ui;
    Session& session = context.session;
    if (ui.list_row(draft.name(), 0, false, ImGui::GetContentRegionAvail().x))
        session.copy(draft.path().string(), "the path");
    ui.describe("Kernel file",
                fmt::format("{}\nIt is saved as you type, and read again when another editor "
                            "saves it. Click to copy this path.",
                            plain_text(draft.path().string(), 4096)));
    const float width = Widgets::share_of_row(5);
    constexpr std::array<std::string_view, 3> pages{"Source", "PTX", "SASS"};
    auto page = static_cast<std::size_t>(page_);
    if (ui.segments(pages,
                    "Your kernel; what the compiler makes of it, in the picture's precision; and "
                    "the GPU's own instructions, from that PTX.",
                    page, 3 * width + 2 * ImGui::GetStyle().ItemSpacing.x))
        page_ = static_cast<Page>(page);
    ImGui::SameLine();
    if (ui.button("Run again", "Compile and run it afresh, as after a change to a header.", width))
        session.lab.run_again();
    ImGui::SameLine();
    if (ui.button("Close", "Back to the built-in kernels. The file stays on disk.", width)) {
        session.close_kernel();
        page_ = Page::source;
    }
}

void KernelTab::draw_source(const PanelContext& context, Draft& draft,
                            const KernelRuns::State& state, float height) {
    Widgets& ui = context.ui;
    const CodeView::Travel travel = source_view_.wanted_travel();
    if (travel == CodeView::Travel::undo && draft.can_be_saved()) draft.undo();
    if (travel == CodeView::Travel::redo && draft.can_be_saved()) draft.redo();

    CodeView::Content content{draft.text(),
                              draft.can_be_saved() && CodeView::can_edit(draft.text())};
    if (!content.editable) {
        ui.paragraph(
            "This file has characters, or a mix of line ends, that only your own editor can keep. "
            "Edit it there.",
            colours::warning);
    }
    std::vector<Diagnostic> marked = complaints_of(state);
    if (state.result) marked.push_back({true, state.result->line, 0, ""});
    content.diagnostics = marked;
    if (auto edited = source_view_.draw(ui, "Code", content, height))
        context.session.attempt([&] { draft.edit(std::move(*edited)); });
}

void KernelTab::draw_page(const PanelContext& context, Draft& draft, const KernelRuns::State& state,
                          float height) {
    Widgets& ui = context.ui;
    context.session.lab.wanted_sass =
        page_ == Page::sass ? std::optional(listed_precision(context)) : std::nullopt;
    if (page_ == Page::source) return draw_source(context, draft, state, height);
    const bool compiles = state.compilation && !state.compilation->binaries.empty();
    const std::string* listing = nullptr;
    if (compiles && page_ == Page::ptx)
        listing = &state.compilation->in(listed_precision(context)).ptx;
    if (page_ == Page::sass && state.sass && state.sass->found) listing = &state.sass->text;
    if (listing != nullptr) {
        listing_view_.draw(ui, "Listing", {*listing}, height);
    } else if (state.sass && page_ == Page::sass) {
        draw_copyable(context, as_sentence(state.sass->text));
    }
}

void KernelTab::draw_outcome(const PanelContext& context, const KernelRuns::State& state) {
    Widgets& ui = context.ui;
    if (!state.problem.empty()) return draw_copyable(context, as_sentence(state.problem));
    if (!state.compilation) return ui.paragraph("Compiling…");
    const Compilation& compilation = *state.compilation;
    if (state.result) draw_result(ui, *state.result);
    for (int number = 0; const Diagnostic& one : complaints_of(state)) {
        ui.paragraph(one.line > 0 ? fmt::format("Line {}: {}", one.line, one.message)
                                  : as_sentence(one.message),
                     one.is_error ? colours::error : colours::warning);
        ui.describe(fmt::format("Complaint {}", ++number),
                    one.line > 0 ? "Click to go to that line." : "");
        if (ImGui::IsItemClicked() && one.line > 0) {
            page_ = Page::source;
            source_view_.go_to(one.line);
        }
    }
    if (compilation.binaries.empty() || state.result) return;
    ui.paragraph(context.devices.gpu() != nullptr ? "Running…" : "Simulating…");
}

}  // namespace juliascope
