#include "app/gui/session/session.h"

#include <fmt/format.h>

#include <utility>

#include "app/gui/controls/panes.h"
#include "app/lab/kernel_file.h"
#include "render/base/error.h"
#include "render/base/text.h"
#include "render/camera/two_planes.h"
#include "render/formats/presets.h"
#include "render/scene/named_formulas.h"

namespace juliascope {

namespace {

std::string with_warnings(std::string text, const Warnings& warnings) {
    for (const std::string& warning : warnings.all()) text += "\nBut " + warning;
    return text;
}

}  // namespace

Session::Session(const WindowOptions& options, const Preferences& preferences, Desktop desktop)
    : film(desktop.wake),
      store([this](const std::string& sentence) { notices.warn(sentence); }),
      chooser(desktop.wake),
      exports(desktop.wake),
      finder(desktop.wake),
      shear_finder(desktop.wake),
      lab(own_program(), desktop.wake, [this](const std::string& news) { notices.warn(news); }),
      desktop_(std::move(desktop)),
      window_size_(preferences.window_size),
      kept_preferences_(preferences),
      keeper_(desktop_.wake) {
    controls.baseline_paused = preferences.baseline_paused;
    controls.timings_folded = preferences.timings_folded;
    controls.side_by_side = preferences.side_by_side;
    controls.panel_widths = preferences.panel_widths;
    controls.timeline_shown = preferences.timeline_shown;
    controls.settings = options.settings;
    controls.host_copy = options.host_copy;
    controls.fullscreen = options.fullscreen;
    controls.ui_scale = static_cast<float>(options.ui_scale);
    start(options);
    for (const Recording& recording : options.recordings) add_recording(recording);
    if (!options.kernel_file.empty()) open_kernel(options.kernel_file);
}

// A scene from the command line comes as a step after the last view, so that Undo brings that back.
void Session::start(const WindowOptions& options) {
    controls.scene = presets().front().document.scene;
    controls.scene.samples = window_samples;
    controls.scene = kept_ = store.load_last_view().value_or(controls.scene);
    if (const std::optional<Film> kept = store.load_film())
        film.restore(std::make_shared<const Film>(*kept));
    kept_film_ = film.version();
    history_ = History(kept_, kept_film_);
    if (kept_.auto_iter) choose_limit_once_moved();
    store.refresh_bookmarks();
    store.refresh(Library::palettes);
    store.refresh(Library::looks);
    if (options.document) {
        controls.scene = options.document->scene;
        note_origin(*options.document);
        if (const std::optional<Film>& own = options.document->film)
            attempt([&] { notices.say("Opened the film." + replace_film(*own)); });
        if (options.chooses_limit_once_moved) choose_limit_once_moved();
        if (!options.document->warnings.empty())
            notices.say(with_warnings("Opened the file.", options.document->warnings),
                        Notices::Kind::warning);
    } else if (!options.file_to_list.empty()) {
        attempt([&] { read_file(options.file_to_list)(); });
        for (Entry& entry : entries) {
            entry.load = [load = entry.load, adjust = options.adjust] {
                Document document = load();
                adjust(document.scene);
                return document;
            };
        }
    } else {
        attempt([&] {
            Scene adjusted = controls.scene;
            options.adjust(adjusted);
            controls.scene = adjusted;
        });
    }
}

void Session::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        notices.fail(cause_of(error));
    }
}

void Session::open_kernel(const std::filesystem::path& path) {
    attempt([&] {
        refuse_pipe_or_device(path);
        lab.open(path);
        controls.tab = Tab::kernel;
    });
}

void Session::add_recording(Recording recording) {
    notices.say("Opened " + quote(recording.path.filename().string()) + ".");
    sources.add(std::move(recording));
    controls.tab = Tab::classroom;
    if (controls.lesson == Lesson::none) controls.lesson = Lesson::race;
}

void Session::copy(const std::string& text, std::string_view what) {
    desktop_.set_clipboard(text);
    notices.say(fmt::format("Copied {}.", what));
}

void Session::show(const Document& document, const std::string& source) {
    motion.stop(controls);
    end_step();
    cancel_finding();
    cancel_opening();
    go_to({document.scene, {}});
    controls.cycling = false;
    controls.before_detour.reset();
    controls.dialog = Dialog::none;
    note_origin(document);
    if (document.scene.auto_iter) choose_limit_once_moved();
    const std::string on_earlier_film = document.film ? replace_film(*document.film) : "";
    announce("Opened " + source + "." + on_earlier_film, document.warnings);
}

void Session::show_preset(const Document& preset) {
    Document document = preset;
    document.scene.samples = controls.scene.samples;
    show(document, document.name);
    choose_limit_once_moved();
}

// For the document that has just become the scene.
void Session::note_origin(const Document& document) {
    fit_.let_go();
    limit_suits_.reset();
    if (document.exported) {
        opened = document;
        ++opened_count;
        fit_.hold_export(document.scene, document.exported->size);
    }
    if (shows_both(controls)) fit_.hold_whole_set(document.scene);
    if (document.exported && document.exported->limit_chosen) choose_limit_once_moved();
}

void Session::announce(const std::string& confirmation, const Warnings& warnings) {
    const std::string text = with_warnings(confirmation, warnings);
    notices.dismiss();
    notices.add(text, warnings.empty() ? Notices::Kind::confirmation : Notices::Kind::warning);
}

void Session::add_bookmark(const std::string& name) {
    const Scene& scene = controls.scene;
    std::string label = plain_text(trimmed(name));
    if (label.empty()) {
        label = set_name(scene, 4);
        if (scene.view.span.magnitude() < 0)
            label += fmt::format(" at 1e{}", scene.view.span.magnitude());
    }
    attempt([&] {
        const Bookmark* known = bookmark_of_scene();
        if (known != nullptr && trimmed(name).empty())
            return notices.say("Already bookmarked as " + quote(known->document.name) + ".");
        known != nullptr ? store.rename_bookmark(known->file, label)
                         : store.add_bookmark(label, scene);
        notices.say("Bookmarked as " + quote(label) + ".");
    });
}

const Bookmark* Session::bookmark_of_scene() const {
    for (const Bookmark& bookmark : store.bookmarks()) {
        if (bookmark.document.scene == controls.scene) return &bookmark;
    }
    return nullptr;
}

void Session::remove_bookmark(const Bookmark& bookmark) {
    attempt([this, name = bookmark.document.name, file = bookmark.file] {
        notices.say(fmt::format("Moved {} to {}.", quote(name),
                                plain_text(store.remove_bookmark(file).string())));
    });
}

void Session::go_to(const Moment& moment) {
    controls.scene = moment.scene;
    other_pins_ = moment.other_pins;
}

// The offsets that cycling has moved are no step to undo.
void Session::take_back_cycling(Colouring& colouring, const Colouring& before) {
    if (colouring.layers.size() != before.layers.size()) return;
    for (std::size_t i = 0; i < colouring.layers.size(); ++i) {
        ColourLayer& layer = colouring.layers[i];
        if (colouring.cycles(layer) && layer.source == before.layers[i].source)
            layer.offset = before.layers[i].offset;
    }
}

void Session::end_step() {
    Moment step{controls.scene, other_pins_, film.version()};
    if (controls.cycling) take_back_cycling(step.scene.colouring, last_step().colouring);
    // When the planes are side by side, making the other half active is no step to undo.
    if (controls.side_by_side && step.scene.formula.plane != last_step().formula.plane &&
        swapped(step) == history_.current())
        return history_.replace_current(step);
    // Nor is going from one frame of the film to another.
    const bool on_film = film.shows(step.scene);
    if (std::exchange(step_is_on_film_, on_film) && on_film && step.film == history_.current().film)
        return history_.replace_current(step);
    history_.record(step);
}

void Session::travel(bool back) {
    motion.stop(controls);
    end_step();
    controls.cycling = false;
    const bool moved = back ? history_.undo() : history_.redo();
    cancel_finding();
    cancel_opening();
    go_to(history_.current());
    film.restore(history_.current().film);
    step_is_on_film_ = false;
    const std::string verb = back ? "undo" : "redo";
    notices.say(moved ? verb + "ne." : "Nothing to " + verb + ".");
}

void Session::follow_view(Size picture) {
    Scene& scene = controls.scene;
    const auto has_left = [&](const Scene& before) {
        return scene.view != before.view || !same_set(scene, before);
    };
    notices.update(has_left(last_frame_));

    // A limit that the user has set since is obeyed.
    if (limit_suits_ && (scene.max_iter != limit_suits_->max_iter || scene.chooses_limit ||
                         scene.auto_iter != limit_suits_->auto_iter))
        limit_suits_.reset();
    if (limit_suits_ && has_left(*limit_suits_)) scene.leave_limit_open();

    // Fitting the view to the window is no step of the history, and no move by the user.
    const bool recorded = last_step() == scene;
    if (fit_.apply(scene, picture, shows_both(controls))) {
        if (recorded) history_.replace_current({scene, other_pins_, history_.current().film});
        if (limit_suits_) limit_suits_ = scene;
    }
    last_frame_ = scene;
}

void Session::update(bool gesture, Size picture) {
    take_what_was_read();
    follow_film(gesture, picture);
    follow_view(picture);
    attempt([&] { chooser.poll(); });
    follow_exports();
    take_found_place();
    take_found_shear();
    if (controls.playing) keep_c_on_map();
    const bool moving = gesture || motion.travelling(controls) || film.busy();
    if (!moving) end_step();
    if (since_kept_.elapsed_ms() > (moving || controls.cycling ? 2000 : 200)) start_keeping();
    report_keeping();
}

bool Session::may_quit() {
    if (exports.unfinished() == 0 || controls.dialog == Dialog::quitting) return true;
    chooser.cancel();
    controls.dialog = Dialog::quitting;
    return false;
}

void Session::follow_exports() {
    const bool done = exports.unfinished() == 0;  // Asked first, so that no ending is missed.
    for (const ExportQueue::Status& ending : exports.take_endings()) {
        notices.add(ending.message, ending.kind);
        // The window stays, or nobody would read what went wrong.
        if (ending.state == ExportQueue::State::failed && controls.dialog == Dialog::quitting)
            controls.dialog = Dialog::none;
    }
    if (done && controls.dialog == Dialog::quitting) desktop_.close();
}

void Session::start_keeping() {
    if (!has_changes() || keeper_.busy()) return;
    std::function<void()> write_view;
    if (kept_ != controls.scene) write_view = store.last_view_writer(controls.scene);
    std::function<void()> write_film;
    if (kept_film_ != film.version()) write_film = store.film_writer(film.film());
    kept_film_ = film.version();
    std::optional<Preferences> changed;
    if (kept_preferences_ != preferences()) changed = preferences();
    kept_ = controls.scene;
    kept_preferences_ = preferences();
    since_kept_ = {};
    keeper_.replace([write_view, write_film, changed](const std::atomic<bool>& /*cancel*/) {
        if (write_film) write_film();
        if (write_view) write_view();
        if (changed) save_preferences(*changed);
    });
}

void Session::finish_keeping() {
    close_kernel();
    while (keeping()) {
        start_keeping();
        keeper_.wait(1000);
    }
    report_keeping();
}

void Session::report_keeping() {
    if (const auto cause = keeper_.take_failure(); cause && !std::exchange(keeping_failed_, true))
        notices.warn((film.empty() ? "the view" : "the view and the film") +
                     std::string(" will not return at the next start: ") + *cause);
}

}  // namespace juliascope
