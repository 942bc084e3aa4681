// The tab in which a student reads the built-in kernels, and edits one of their own.
#pragma once

#include "app/gui/panels/panels.h"
#include "app/gui/widgets/code_view.h"

namespace juliascope {

class KernelTab {
public:
    void draw(const PanelContext& context);

private:
    enum class Page { source, ptx, sass };

    void draw_examples(const PanelContext& context);
    void draw_openers(const PanelContext& context);
    void draw_file_row(const PanelContext& context, const Draft& draft);
    void draw_source(const PanelContext& context, Draft& draft, const KernelRuns::State& state,
                     float height);
    void draw_page(const PanelContext& context, Draft& draft, const KernelRuns::State& state,
                   float height);
    void draw_outcome(const PanelContext& context, const KernelRuns::State& state);

    std::size_t example_ = 0;
    std::string example_text_;
    bool example_can_be_copied_ = false;
    std::optional<std::vector<std::filesystem::path>> drafts_;  // As they were last listed.
    Page page_ = Page::source;
    CodeView example_view_;
    CodeView source_view_;
    CodeView listing_view_;
};

}  // namespace juliascope
