// Finds the shear under which the picture around a view's centre looks undistorted.
//
// The orbit of the centre carries a tiny view along as one piece, by a linear map: the Jacobian J
// of z with respect to the view's point. Once the view has grown to the size of the set, it shows
// shapes of ordinary proportions. So the picture has those too if J × shear is conformal.
#pragma once

#include <atomic>

#include "render/scene/scene.h"

namespace juliascope {

// It does not depend on the shear that the view has. A formula with a complex derivative gets none.
// At great depth it can take long. Throws Cancelled.
Shear undistorting_shear(const Scene& scene, const std::atomic<bool>* cancel = nullptr);

}  // namespace juliascope
