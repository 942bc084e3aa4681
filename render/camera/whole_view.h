// The view that a formula starts with, and that Reset goes back to.
#pragma once

#include "render/scene/scene.h"

namespace juliascope {

// A view that frames the scene's set, in its plane. It is the default view if that does well
// enough.
View framed_view(const Scene& scene);

// The same, but a formula that has a name has its own view.
View whole_view(const Scene& scene);

// As whole_view(), in that plane and with no projection.
View whole_view(const Scene& scene, Plane plane);

}  // namespace juliascope
