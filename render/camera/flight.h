// The camera's way from one view to another, at a steady apparent speed at any depth.
#pragma once

#include <array>

#include "render/scene/scene.h"

namespace juliascope {

// A small move of the camera as the eye sees it: rightwards and upwards in spans, then a zoom out
// and a turn, each measured by how far it shifts a typical point of the picture.
using CameraMove = std::array<double, 4>;

CameraMove move_between(const View& from, const View& to);
View after_move(const View& view, const CameraMove& move);

// The view a share `t` of the way. If neither view holds the other, the camera draws back until it
// sees both, and comes in again.
View flight(const View& from, const View& to, double t);

// The flight's move for each unit of `t`, at its start and at its end.
std::array<CameraMove, 2> flight_velocities(const View& from, const View& to);

}  // namespace juliascope
