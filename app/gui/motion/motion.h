// All that moves the scene with time: eased zooms, flight, the autopilot, Play and colour cycling.
// film_editor.h plays the film.
#pragma once

#include "app/gui/controls/controls.h"
#include "app/gui/motion/autopilot.h"
#include "app/gui/notices/notices.h"

namespace juliascope {

class Motion {
public:
    // Eases towards that zoom, on top of any that is under way.
    void zoom(Controls& controls, double factor, Offset fixed);
    // Flies about the cursor: inwards for a direction of 1, and outwards for -1. A direction of 0
    // stops the flight.
    void fly(int direction, Offset cursor);

    // Call this before the user moves the view. It takes an eased zoom to its goal, and stops the
    // autopilot and the film.
    void yield_view(Controls& controls);
    // Also ends flight and Play.
    void stop(Controls& controls);

    void advance(Controls& controls, const ShownPicture& sight, Notices& notices);

    // Whether the view or c is on its way somewhere.
    [[nodiscard]] bool travelling(const Controls& controls) const {
        return zoom_ || flight_ != 0 || controls.diving || controls.playing ||
               controls.film_playing;
    }
    [[nodiscard]] bool active(const Controls& controls) const {
        return travelling(controls) || controls.cycling;
    }

private:
    struct Zoom {
        View from;
        View reached;
        double factor;
        Offset fixed;
        double share = 0;
        Stopwatch age{};
    };
    struct Play {
        CPath path;
        DecimalPoint start;
        DecimalPoint reached;
        double turns = 0;
    };

    void ease(View& view);
    void play(Controls& controls, double seconds);

    Stopwatch since_last_;
    std::optional<Zoom> zoom_;
    int flight_ = 0;
    double flight_speed_ = 0;
    Offset cursor_;
    std::optional<Autopilot> autopilot_;
    std::optional<Play> play_;
};

}  // namespace juliascope
