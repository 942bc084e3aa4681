// The flags that say which landmark of a map to find, and the search that they ask for.
#pragma once

#include "app/cli/command_line.h"
#include "app/messages/notify.h"
#include "render/find/landmarks.h"
#include "render/numbers/external_angle.h"
#include "render/scene/scene.h"

namespace juliascope {

struct FoundPoint {
    DecimalPoint c;
    std::string name{};                  // Empty for --angle.
    std::optional<Landmark> landmark{};  // For a centre or a Misiurewicz point.
    std::optional<Scene> copy{};  // For --frame: the map, with the point's small copy in view.
    ExternalAngles rays{};        // For --rays.
};

class FindOptions {
public:
    explicit FindOptions(Notify tell = notify, const std::atomic<bool>* cancel = nullptr);
    void add_to(CommandLine& command);

    // This may take long. Throws InputError, NotFound or Cancelled.
    FoundPoint find();
    // Whether the flags fix both the period and the preperiod, so that the landmark's name is no
    // news.
    [[nodiscard]] bool knows_its_name() const { return search_.period && search_.preperiod; }

private:
    // These two throw InputError if the other flags do not suit that one.
    [[nodiscard]] int power_for(const char* flag) const;
    void require_alone(const char* flag) const;

    [[nodiscard]] long places_to_print(long own) const;
    [[nodiscard]] FoundPoint at_internal_angle() const;
    [[nodiscard]] FoundPoint at_external_angle() const;
    FoundPoint nearby();

    Notify tell_;
    Search search_;
    Scene scene_;
    bool frames_ = false;
    bool wants_rays_ = false;
    bool has_place_ = false;
    bool has_last_digit_ = false;  // An expression such as 1/3 has none.
    std::optional<std::string> angle_;
    std::optional<ExternalAngle> external_;
};

// A sentence for the user if a nearer landmark may exist, and otherwise nothing.
std::string doubt_about(const FoundPoint& found);

}  // namespace juliascope
