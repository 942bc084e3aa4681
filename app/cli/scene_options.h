// The flags that say what the picture is: a file or a preset, and single fields that override it.
#pragma once

#include <atomic>

#include "app/cli/layer_options.h"
#include "render/formats/document.h"
#include "render/scene/scene_fields.h"

namespace juliascope {

class SceneOptions {
public:
    explicit SceneOptions(Notify tell = notify, const std::atomic<bool>* cancel = nullptr)
        : tell_(std::move(tell)), cancel_(cancel) {}

    void add_to(CommandLine& command);

    // Also says what the file asks for that cannot be kept.
    [[nodiscard]] Document resolve() const;
    // Applies the single fields.
    void adjust(Scene& scene) const;

    void set(const std::string& flag, const std::string& text);
    [[nodiscard]] bool has(std::string_view flag) const;
    // Whether anything says which set, or which part of it, to show.
    [[nodiscard]] bool names_a_view() const;

    std::string path;
    std::string entry;
    std::optional<Document> opened;  // In place of `path`, for a scene that is in memory.

private:
    // As adjust(), but for `--shear auto`, which may be slow and needs the finished scene.
    void apply_fields(Scene& scene) const;
    // A flag such as --label adds to what its earlier uses gave.
    void add_to_list(const SceneField& field, const std::string& text);
    void add_parameters(const std::string& text);
    // Tells of letters that have no value from a flag or from `before`.
    void note_letters(const Scene& scene, const Scene& before) const;

    Notify tell_;
    LayerOptions layers_{tell_};
    const std::atomic<bool>* cancel_;
    std::string preset_;
    std::vector<std::pair<std::string, std::string>> fields_;
    std::vector<std::pair<std::string, std::string>> typed_points_;  // Not yet worked out.
    std::string parameters_;                                         // Every --param, as one text.
    LetterValues given_;                                             // Their values.
    std::optional<Palette> palette_;
    bool finds_shear_ = false;
};

}  // namespace juliascope
