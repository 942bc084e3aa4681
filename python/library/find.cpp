// `juliascope find`, with its answer as values.
#include "app/cli/find_options.h"
#include "python/library/attempt.h"
#include "python/library/keywords.h"

namespace juliascope::library {

std::optional<Found> find(Call& call, const Keywords& keywords) {
    return attempt(call, [&] {
        FindOptions options(notes_for(call), &call.cancel);
        CommandLine command{"find()", "", {}};
        options.add_to(command);
        apply_keywords(command, keywords);

        const FoundPoint point = options.find();
        notes_for(call)(doubt_about(point));
        Found found{point.c.re.text(), point.c.im.text()};
        found.name = point.name;
        found.rays = angles_text(point.rays, " ");
        if (point.landmark) {
            found.period = point.landmark->repetition.period;
            found.preperiod = point.landmark->repetition.preperiod;
        }
        if (point.copy) found.copy = {std::make_shared<const Document>(Document{*point.copy})};
        return found;
    });
}

}  // namespace juliascope::library
