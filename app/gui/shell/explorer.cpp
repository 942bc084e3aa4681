#include "app/gui/shell/explorer.h"

#include "app/bench/experiments.h"
#include "app/messages/notify.h"
#include "cuda/launch/kernel_table.h"
#include "render/base/error.h"
#include "render/compute/memory.h"

namespace juliascope {
namespace {

// A frame gives the picture this long before it is drawn as it stands.
constexpr double slice_ms = 12;

// ImGui's layout settles over a frame or two, and the panel shows the timings of the frame before.
constexpr int frames_after_change = 2;

constexpr std::size_t history_length = 120;

}  // namespace

Explorer::Explorer(const WindowOptions& options, const Preferences& preferences)
    : window_(options.size, true, preferences.window_size),
      session_(options, preferences,
               {Window::wake, [this] { return window_.clipboard(); },
                [this](const std::string& text) { window_.set_clipboard(text); },
                [this] { window_.close(); }}),
      widgets_(!options.report_path.empty()),
      report_(options.report_path) {
    devices_.configure({options.settings.backend, options.host_copy, options.settings.devices});
    if (devices_.path() == Path::stopped) throw GpuError(devices_.reason());
    if (devices_.gpu() == nullptr) session_.sources.start_with_shipped();
}

void Explorer::run() {
    try {
        loop();
    } catch (const std::exception&) {
        // ImGui cannot go on from the middle of a frame, so the program must end. The user's work
        // is saved and exported first.
        finish();
        throw;
    }
    finish();
}

void Explorer::loop() {
    while (!window_.should_close() || !may_quit()) {
        if (window_.minimised()) {
            picture_.stop();
            session_.start_keeping();
            session_.attempt([&] { baseline_.update(picture_.viewport().request(), {}, false); });
            session_.follow_exports();
            if (!window_.should_close()) Window::wait(std::nullopt);
            continue;
        }
        step();
        if (!window_.should_close()) Window::wait(sleep_seconds());
    }
}

bool Explorer::may_quit() {
    try {
        session_.lab.save_before_quitting();
        if (session_.may_quit()) return true;
    } catch (const std::runtime_error& error) {
        session_.notices.fail(error.what());
    }
    window_.stay_open();
    return false;
}

void Explorer::finish() {
    session_.finish_keeping();
    ExportQueue& exports = session_.exports;
    if (exports.unfinished() > 0) {
        window_.hide();
        notify("finishing the exports. Ctrl-C abandons them.");
    }
    for (bool done = false; !done;) {
        done = exports.wait(200);
        for (const ExportQueue::Status& ending : exports.take_endings()) notify(ending.message);
    }
}

bool Explorer::works_in_background() const {
    return baseline_.busy() || session_.opening() || experiments_.busy() ||
           session_.exports.busy() || session_.finding() || session_.lab.busy() ||
           session_.film.busy() || layout_.busy(controls_);
}

void Explorer::step() {
    const Stopwatch stopwatch;
    const bool activity = window_.take_activity();
    const std::vector<InputEvent> events = window_.take_events();
    for (const InputEvent& event : events) report_.note(event);
    imgui_.begin_frame(events, controls_.ui_scale);
    widgets_.begin_frame(imgui_.theme());

    const Size window = window_.framebuffer_size();
    const int panel = SidePanel::width(controls_, imgui_.theme(), window);
    const int timeline = Timeline::height(controls_, imgui_.theme(), window);
    const Rect stage{
        panel, 0, {std::max(1, window.width - panel), std::max(1, window.height - timeline)}};

    if (const Size size = window_.size();
        std::exchange(last_size_, size) != size && !controls_.fullscreen)
        session_.remember_size(size);
    session_.attempt([&] { take_input(events, stage); });

    // The picture comes before the panels, so that they describe what this very frame shows.
    bool changed = false;
    const Panes panes(controls_, stage);
    const Rect area = panes.picture;
    session_.map_size = panes.beside || controls_.scene.formula.plane == Plane::parameter
                            ? area.size
                            : small_view_.value_or(session_.map_size);
    session_.attempt([&] {
        try {
            changed = compute(panes);
        } catch (const ZoomStopped& stop) {
            controls_.scene.view = *stop.last_view;
            controls_.diving = false;
            session_.notices.warn(std::string("The zoom stops here, since further in ") +
                                  stop.what());
        }
    });
    // Work that ends later in this frame has results that the panels do not show yet.
    const bool busy_before_panels = works_in_background();
    const Controls before = controls_;
    const std::shared_ptr<const Film> film_before = session_.film.version();
    const PanelContext context{
        widgets_,
        session_,
        controls_,
        devices_,
        picture_,
        baseline_,
        experiments_,
        launch_check_,
        history_,
        {static_cast<float>(area.x), 0},
        {static_cast<float>(area.x + area.size.width), static_cast<float>(area.size.height)},
        stage,
        static_cast<float>(window.height),
        [this](Rect place) { session_.attempt([&] { picture_.draw_other(place); }); }};
    layout_.draw(context, navigation_.box());
    in_gesture_ =
        navigation_.in_gesture() || layout_.map_panel().in_gesture() || ImGui::IsAnyMouseDown();
    const std::optional<Size> small_before =
        std::exchange(small_view_, layout_.map_panel().take_size());
    const std::string notice = session_.notices.text();
    const bool was_choosing = session_.chooser.waiting_for_desktop();
    session_.update(in_gesture_ || widgets_.typing_live(), area.size);
    // OpenGL counts rows from the bottom.
    draw(before, Panes(before, {stage.x, timeline, stage.size}));
    time_frame(changed, stopwatch.elapsed_ms());
    window_.swap();
    window_.set_fullscreen(controls_.fullscreen);

    const bool busy = works_in_background();
    const bool unsettled =
        activity || controls_ != before || session_.film.version() != film_before ||
        small_view_ != small_before || notice != session_.notices.text() ||
        session_.chooser.waiting_for_desktop() != was_choosing || imgui_.has_waiting_input() ||
        busy != was_busy_ || busy != busy_before_panels || (changed && picture_.exact());
    frames_owed_ = unsettled ? frames_after_change : std::max(0, frames_owed_ - 1);
    was_busy_ = busy;
    report_.write(context,
                  !activity && !imgui_.has_waiting_input() &&
                      (!unsettled || session_.motion.active(controls_)),
                  !sleep_seconds() && !busy);
}

void Explorer::take_input(std::span<const InputEvent> events, Rect stage) {
    const ImGuiIO& io = ImGui::GetIO();
    const InputContext input{stage, imgui_.theme().scale, io.WantCaptureMouse, io.WantTextInput};
    // The search gives the keyboard up to any box that the user has clicked in.
    if (controls_.dialog == Dialog::actions &&
        (io.WantTextInput || session_.chooser.unanswered() != nullptr))
        controls_.dialog = Dialog::none;
    for (const InputEvent& event : events) {
        if (!ImGuiLayer::close_popup_on_escape(event) &&
            !layout_.action_search().handle(event, session_) &&
            !layout_.gallery().handle(event, session_))
            navigation_.handle(event, input, session_);
    }
    if (navigation_.on_split_line()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

    const Viewport& viewport = picture_.viewport();
    const Layer& layer = viewport.newest();
    ShownPicture sight{layer, viewport.exact(), !viewport.warnings().empty()};
    if (!layer.empty() && controls_.diving)
        sight.grain = grain_of(layer, controls_.scene.view, viewport.request().size);
    session_.motion.advance(controls_, sight, session_.notices);
}

// The first frame that draws a picture also compiles shaders and loads kernels, so it is not timed.
// If it was enough to finish the picture, that is made once more to have a time to show.
void Explorer::time_frame(bool changed, double ms) {
    if (changed && warmed_up_) history_.frame_ms = ms;
    if (warmed_up_ || picture_.viewport().newest().empty()) return;
    warmed_up_ = true;
    if (picture_.viewport().exact()) picture_.start_afresh();
}

bool Explorer::compute(const Panes& panes) {
    const Size size = panes.picture.size;
    devices_.configure(
        {controls_.settings.backend, controls_.host_copy, controls_.settings.devices});
    check_launch(size);
    ComputeSettings settings = controls_.settings;
    settings.launch = runnable_launch_;
    // The lessons are about what the GPU does, however slowly.
    settings.insists_on_gpu = settings.insists_on_gpu || controls_.lesson != Lesson::none;
    const bool changed = picture_.update(controls_, settings, size,
                                         panes.beside ? panes.beside->size : small_view_, slice_ms);
    if (devices_.gpu() == nullptr) launch_check_.occupancy.reset();
    announce_fallback();

    const Viewport& viewport = picture_.viewport();
    if (viewport.result_number() != last_result_) {
        last_result_ = viewport.result_number();
        const auto ms = static_cast<float>(viewport.timing().compute_ms);
        std::vector<float>& times = history_.compute_ms;
        times.resize(history_length + 1, ms);
        times.erase(times.begin());
    }

    // Measurements wait until they have the machine to themselves.
    const bool quiet = picture_.resting() && !layout_.busy(controls_) && !session_.exports.busy() &&
                       !session_.finding();
    session_.attempt([&] { update_lab(); });
    update_experiments(quiet && !session_.lab.busy());
    baseline_.update(
        viewport.request(), viewport.result().job,
        quiet && !experiments_.busy() && !controls_.baseline_paused && controls_.shows_baseline());
    return changed;
}

void Explorer::update_lab() {
    const bool in_lab = controls_.tab == Tab::kernel && controls_.lesson == Lesson::none;
    picture_.offer(in_lab ? session_.lab.state().picture : nullptr);
    const Viewport& viewport = picture_.viewport();
    KernelLab::Surroundings surroundings;
    if (const Gpu* gpu = devices_.gpu()) surroundings.device = gpu->info().index;
    surroundings.has_new_view = in_lab && picture_.resting();
    if (surroundings.has_new_view)
        surroundings.view = lab_view_of(viewport.request(), viewport.result().job);
    session_.lab.update(surroundings);
}

void Explorer::update_experiments(bool may_start) {
    Sources& sources = session_.sources;
    const Lesson lesson = sources.live ? controls_.lesson : Lesson::none;
    ExperimentRunner::Conditions conditions;
    conditions.may_start = may_start;
    if (lesson != Lesson::none && !sources.shown().empty())
        conditions.bench_scene =
            lesson == Lesson::race ? sources.race_scene() : scene_for_costs().name;
    if (const auto picture = session_.lab.state().picture)
        conditions.entrant = {session_.lab.draft()->name(), picture->compilation};
    experiments_.update(lesson, controls_, picture_.viewport(), devices_, conditions);
}

void Explorer::check_launch(Size size) {
    const LaunchSettings& launch = controls_.settings.launch;
    launch_check_ = {};
    try {
        check_block(block_of(launch));
        if (Gpu* gpu = devices_.gpu()) {
            // The next picture may be in either precision, so the shape must suit both.
            const Occupancy in_float = gpu->occupancy(launch, Precision::float32, size);
            const Occupancy in_double = gpu->occupancy(launch, Precision::float64, size);
            const Viewport& viewport = picture_.viewport();
            launch_check_.occupancy =
                viewport.precision() == Precision::float32 ? in_float : in_double;
            // A formula's kernel has registers of its own. It is compiled once it has been shown.
            const Job& job = viewport.result().job;
            if (viewport.exact() && job.program && !job.deep && gpu->why_declines(job).empty() &&
                viewport.request().settings.launch == launch)
                launch_check_.occupancy = gpu->occupancy_for(job, launch);
        }
        runnable_launch_ = launch;
    } catch (const InputError& error) {
        launch_check_.problem = error.what();
    } catch (const GpuError& error) {
        devices_.step_down(error);
    }
}

void Explorer::announce_fallback() {
    const std::string& declined = picture_.viewport().declined();
    if (!declined.empty() && std::exchange(announced_decline_, declined) != declined)
        notify("using the CPU for this view: " + declined);
    if (!devices_.fell_back() || devices_.reason() == announced_) return;
    announced_ = devices_.reason();
    notify(devices_.title() + ". " + devices_.reason() +
           (devices_.hint().empty() ? "" : " " + devices_.hint()));
}

void Explorer::draw(const Controls& computed, const Panes& panes) {
    glClearColor(0.03F, 0.04F, 0.08F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    session_.attempt([&] {
        picture_.draw(computed, panes.picture);
        if (panes.beside) picture_.draw_other(*panes.beside);
    });
    ImGuiLayer::draw();
    glFinish();  // Or the frame time would leave out the drawing.
}

std::optional<double> Explorer::sleep_seconds() const {
    if (frames_owed_ > 0 || experiments_.timing_frames() || session_.motion.active(controls_))
        return 0;
    if (const std::optional<double> ms = picture_.due_in_ms()) return std::min(0.1, *ms / 1000);
    if (session_.lab.unsaved()) return 0.05;
    const bool progress_to_show = picture_.working() || session_.exports.busy();
    const bool timer_running = (picture_.exact() && !picture_.resting()) ||
                               widgets_.tooltip_pending() || in_gesture_ ||
                               session_.notices.fading() || session_.keeping();
    if (progress_to_show || timer_running) return 0.1;
    return std::nullopt;
}

bool has_window() {
    return true;
}

void run_window(const WindowOptions& options) {
    return_freed_blocks();
    Explorer(options, load_preferences()).run();
}

}  // namespace juliascope
