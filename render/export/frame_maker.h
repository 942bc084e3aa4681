// Makes the colours of a film's frames: directly, from kept samples if only the colours change, or
// from a strip. Several workers use it at once.
#pragma once

#include "render/export/film_export.h"
#include "render/strip/zoom_strip.h"

namespace juliascope {

class FrameMaker {
public:
    FrameMaker(const FilmRequest& request, const Animation& animation, ExportPool& pool);

    struct Made {
        Surface colours;  // In host memory. It is valid until that worker's next frame.
        Precision precision = Precision::automatic;
        std::uint32_t limit = 0;
        Warnings warnings;
    };
    // For ExportPool::in_order(), whose `item` this is. `scene` is that of the frame `number`. With
    // `for_video`, the colours are Channel::yuv if the device could make them so.
    Made make(const Scene& scene, int number, bool for_video, EngineWorker& worker, int item);

    // The most workers that should make frames at once.
    int workers();
    // Lets the Engine judge whether so many frames are worth starting a GPU for.
    void announce(int frames);
    [[nodiscard]] bool lacked_room_to_keep_samples() const { return kept_.no_room; }

private:
    // Gives the colours of one moment of the frame, in that format.
    using PaintMoment = std::function<Surface(double moment, PixelFormat format)>;
    Surface blurred(const Scene& scene, int number, EngineWorker& worker, const PaintMoment& paint);
    Made make_directly(const Scene& scene, int number, bool for_video, EngineWorker& worker);
    Made make_from_plates(FramePlates plates, const Scene& scene, int number, bool for_video,
                          EngineWorker& worker);
    std::size_t deepest_orbit_bytes();

    const Film& film_;
    const Animation& animation_;
    PixelFormat format_;
    ExportPool& pool_;
    bool only_recolours_;
    KeptSamples kept_;
    std::optional<ZoomStrip> strip_;
    std::mutex blenders_mutex_;
    std::map<const EngineWorker*, PlateBlender> blenders_;
};

}  // namespace juliascope
