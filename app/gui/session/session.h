// The user's work: the controls, their history, and the files that they come from and go to.
// No failure here ends the program. It becomes a notice.
#pragma once

#include <deque>
#include <future>

#include "app/gui/background/place_finder.h"
#include "app/gui/background/shear_finder.h"
#include "app/gui/charts/sources.h"
#include "app/gui/controls/view_fit.h"
#include "app/gui/export/export_queue.h"
#include "app/gui/files/file_chooser.h"
#include "app/gui/gui.h"
#include "app/gui/lab/kernel_lab.h"
#include "app/gui/motion/film_editor.h"
#include "app/gui/motion/motion.h"
#include "app/gui/session/action.h"
#include "app/state/history.h"
#include "app/state/preferences.h"
#include "app/state/store.h"
#include "render/formats/open.h"

namespace juliascope {

// All that a session needs of the window.
struct Desktop {
    Wake wake;
    std::function<std::string()> clipboard;
    std::function<void(const std::string&)> set_clipboard;
    std::function<void()> close;
};

class Session {
public:
    Session(const WindowOptions& options, const Preferences& preferences, Desktop desktop);

    void perform(Action action);
    // For an action that toggles something: whether that is on.
    [[nodiscard]] bool is_on(Action action) const;

    // A file is read in the background, since its numbers can take seconds to work out.
    void open(const std::filesystem::path& path);
    [[nodiscard]] bool opening() const { return opening_.valid(); }
    void cancel_opening() {
        opening_ = {};
        unread_.clear();
    }
    // Only this compiles and runs a file. open() never does.
    void open_kernel(const std::filesystem::path& path);
    void close_kernel() {
        attempt([&] { lab.close(); });
    }
    // Shows it in the classroom.
    void add_recording(Recording recording);
    // `what` completes "Copied ...".
    void copy(const std::string& text, std::string_view what);
    // Replaces the scene, as one step of the history.
    void show(const Document& document, const std::string& source);
    void show(const Entry& entry);
    // It keeps the window's antialiasing.
    void show_preset(const Document& preset);
    // For a scene whose iteration limit suits only its own view.
    void choose_limit_once_moved() { limit_suits_ = controls.scene; }
    // The view of the opened picture as it was exported, if the window still shows just that.
    [[nodiscard]] std::optional<View> opened_view() const {
        return fit_.exported_view(controls.scene);
    }
    // Renames the bookmark of this very scene, if there is one.
    void add_bookmark(const std::string& name);
    [[nodiscard]] const Bookmark* bookmark_of_scene() const;
    void remove_bookmark(const Bookmark& bookmark);

    void swap_planes();
    // For a c that is chosen on the map. The Julia view stays, unless c has gone too far for it.
    void move_c(const DecimalPoint& c);
    // For a c that is chosen anywhere else. The map's view follows it too.
    void set_c(const DecimalPoint& c);
    // Throws InputError.
    void put_c_on_cardioid(const std::string& angle);
    // This also throws InputError. It moves c once the ray has been followed.
    void put_c_at_end_of_ray(const std::string& angle);
    void add_rays_near(Offset place);

    // The picture becomes the film's frame at that time.
    void seek_film(double seconds);
    // Throws InputError.
    void set_film_length(double seconds);

    // Whether a place or a shear is being looked for.
    [[nodiscard]] bool finding() const { return finder.busy() || shear_finder.busy(); }
    void cancel_finding() {
        finder.cancel();
        shear_finder.cancel();
    }

    // Call it once a frame. A step of the history ends when no gesture is under way.
    void update(bool gesture, Size picture);
    // Ends a step now, gesture or not.
    void end_step();
    // The scene as it was before the gesture that is under way.
    [[nodiscard]] const Scene& last_step() const { return history_.current().scene; }
    void remember_size(Size window) { window_size_ = window; }

    // The last view, the film and the preferences are saved in the background, since that waits for
    // the disk.
    void start_keeping();
    void finish_keeping();
    [[nodiscard]] bool keeping() const { return has_changes() || keeper_.busy(); }

    // Call it when the user closes the window. If exports are unfinished, it says no and shows
    // them, and update() closes the window once all are saved. Asked again meanwhile, it says yes.
    bool may_quit();
    // Reports the exports that have ended. update() calls this too.
    void follow_exports();

    // Runs `work`, and turns its failure into a notice.
    void attempt(const std::function<void()>& work);

    Controls controls;
    Notices notices;
    Motion motion;
    FilmEditor film;
    Store store;
    FileChooser chooser;
    ExportQueue exports;
    PlaceFinder finder;
    ShearFinder shear_finder;
    Sources sources;
    KernelLab lab;
    Size map_size{1, 1};              // As it was last shown.
    std::vector<Entry> entries;       // Of the last file that had several.
    DecimalPoint last_c = Scene().c;  // For a formula that is typed after one with no c.
    int opened_count = 0;
    std::optional<Document> opened;  // The last exported picture that was opened.

private:
    static void take_back_cycling(Colouring& colouring, const Colouring& before);
    void start(const WindowOptions& options);
    // Reading gives what is then to be done on the window's thread.
    using Outcome = std::function<void()>;
    void read_in_background(std::function<Outcome()> read);
    Outcome read_file(const std::filesystem::path& path);
    Outcome outcome_of(const Contents& contents, const std::string& source);
    void read_next();
    void take_what_was_read();
    void paste();
    void note_origin(const Document& document);
    void follow_view(Size picture);
    void announce(const std::string& confirmation, const Warnings& warnings);
    void go_to(const Moment& moment);
    void travel(bool back);
    void act(Action action);
    void toggle_playing();
    // `what` is "scene" or "film".
    void save_as_toml(const std::string& what, const std::string& text);
    void act_on_film(Action action);
    void add_view_to_film(bool at_playhead);
    void add_motion_to_film(const std::string& news, const std::function<void(Film&)>& fill);
    void start_zoom_film();
    void start_tour_film();
    [[nodiscard]] Film new_film() const;
    // Returns a sentence on where the earlier film went, with a space before it, or else nothing.
    std::string replace_film(const Film& next);
    void follow_film(bool gesture, Size picture);
    bool require_map();
    void find(PlaceFinder::Task task);
    void keep_c_on_map();
    void take_found_place();
    void take_found_shear();
    [[nodiscard]] Preferences preferences() const {
        return {window_size_,          controls.baseline_paused, controls.timings_folded,
                controls.side_by_side, controls.panel_widths,    controls.timeline_shown};
    }
    [[nodiscard]] bool has_changes() const {
        return kept_ != controls.scene || kept_film_ != film.version() ||
               kept_preferences_ != preferences();
    }
    void report_keeping();

    Desktop desktop_;
    History history_{Scene()};
    Pins other_pins_;
    ViewFit fit_;
    // Once the view differs from this scene's, the iteration limit is left to the Planner.
    std::optional<Scene> limit_suits_;
    Scene last_frame_;
    std::optional<Size> window_size_;
    Scene kept_;  // The scene that was last saved as the last view.
    std::shared_ptr<const Film> kept_film_;
    bool step_is_on_film_ = false;  // Whether the history's present scene is a frame of the film.
    Preferences kept_preferences_;
    Stopwatch since_kept_;
    bool keeping_failed_ = false;
    Worker keeper_;
    std::future<Outcome> opening_;
    std::deque<std::function<Outcome()>> unread_;  // As when several files are dropped at once.
    Worker reader_{desktop_.wake};
};

}  // namespace juliascope
