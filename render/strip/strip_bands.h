// The part of a strip that the present frames need, as channels in a device's memory. It is
// computed in bands, and a band that the zoom has left behind makes room for a new one.
#pragma once

#include <map>

#include "render/strip/strip_device.h"
#include "render/strip/strip_layout.h"

namespace juliascope {

class StripBands {
public:
    StripBands(const StripLayout& layout, StripDevice& device) : layout_(layout), device_(device) {}

    // Makes the bands serve that colouring. They are computed anew if it needs more of the orbits.
    void serve(const Colouring& colouring);
    // The job that computes the corners of a frame. Its precision and its limit suit that frame.
    const Job& job_at(const Pose& pose);

    // Computes any missing bands within `radius` pixels of the centre of a frame, and gives the way
    // to read them for that frame. The caller says where the samples lie. Distances and normals
    // come out as the frame `painted_as` would have them. It is good until the next call.
    StripGather gather(const Pose& pose, double radius, const Pose& painted_as);

    // Gives up the bands that no gather() has used since the last call, and that the next, with
    // these arguments, will not use.
    void keep_only(const Pose& pose, double radius);

    [[nodiscard]] const Warnings& warnings() const { return warnings_; }

private:
    using BandNumber = std::pair<int, std::int64_t>;  // Its level, and its place on that level.
    struct Band {
        Surface samples;
        std::uint32_t max_iter = 0;
        double log_span = 0;  // Of the view that it was planned as.
        bool was_used = false;
    };
    // About an octave of the strip has one plan.
    struct Stage {
        Job job;
        double log_span = 0;
    };

    [[nodiscard]] std::array<std::int64_t, 2> range_of(int level, const Pose& pose,
                                                       double radius) const;
    [[nodiscard]] std::int64_t last_stage() const;
    [[nodiscard]] Scene scene_of_stage(std::int64_t number) const;
    const Stage& stage(std::int64_t number);
    const Band& band(BandNumber number);

    const StripLayout& layout_;
    StripDevice& device_;
    std::int64_t last_stage_ = last_stage();
    std::optional<Colouring> colouring_;
    std::map<std::int64_t, Stage> stages_;
    std::map<BandNumber, Band> bands_;
    std::array<std::vector<Surface>, strip_levels> spare_;  // Allocating would stall a GPU.
    std::shared_ptr<Memory> table_;
    Warnings warnings_;
};

}  // namespace juliascope
