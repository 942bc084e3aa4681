// Tells how a small copy stands and how far it extends, from a model of its orbits in double.
//
// Around a critical point, a lap of the copy's period acts as w -> M(w) + C, where M(t w) = tᵈ M(w)
// for t > 0. For zⁿ + c, M is wⁿ in suitably turned coordinates. With a fold, as in the Burning
// Ship, no turn need make M equal to the formula's step, and so the copies differ in shape.
#pragma once

#include <array>
#include <complex>

namespace juliascope {

// M, by its values on the unit circle.
struct LapModel {
    static constexpr int directions = 720;
    static std::complex<double> direction(int number);

    std::array<std::complex<double>, directions> values;
    double degree = 2;
};

// How the upright copy is put into the plane of C: mirrored in the real axis or not, then turned.
struct CopyPose {
    int turn = 0;  // A number of LapModel::direction().
    bool mirrored = false;
};

// The pose in which `lap` is most like wᵈ, conj(w)ᵈ or the formula's own `step`, so that the copy
// stands as the whole set of that one does. Of poses that do about equally well, it takes one that
// has the given `mirrored`.
CopyPose pose_of(const LapModel& lap, const LapModel& step, bool mirrored);

// A square around the values of C for which the orbit of 0 stays, with the sides of the pose.
struct CopyExtent {
    std::complex<double> middle;
    double side;
};
CopyExtent extent_of(const LapModel& lap, CopyPose pose);

}  // namespace juliascope
