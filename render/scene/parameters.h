// The letters of a formula, and where a scene keeps their values:
//
//   The variable, which the parameter plane varies   Scene::c, whichever letter it is
//   k, unless it is the variable                     Scene::k
//   Any other letter, which is a parameter           Formula::parameters
//
// The functions here go by a letter's name, and move values as the letters change roles. Those that
// change a scene throw InputError if a constant would be undefined, and then leave it as it was.
#pragma once

#include <string>

#include "render/scene/scene.h"

namespace juliascope {

// The letters of the step, the start and the projection, in the order in which they first appear.
std::string letters_of(const Formula& formula);

// The letters that can be the variable: those of the step and the start, but not the projection's.
std::string possible_variables(const Formula& formula);

// c, if the formula has it. Else its first possible variable that is not in a power of z. Else c.
char default_variable(const Formula& formula);

// The value of the variable, of k, and of each parameter.
LetterValues letter_values(const Scene& scene);

// Passes over any letter that letter_values() lacks.
void set_letters(Scene& scene, const LetterValues& values);

// Gives the scene the texts of `wanted`. Letters keep their values, and new ones get defaults. The
// variable stays if it was chosen and is still there.
void change_formula(Scene& scene, Formula wanted);

// Call this just before change_formula() to give it values, since the present ones or the defaults
// may make the new formula undefined. It drops those that it has no letter for.
void offer_values(Scene& scene, const LetterValues& values);

// c can always be chosen. If the formula lacks it, there is no map.
void choose_variable(Scene& scene, char letter);

// Whether two formulas differ at most in the values of their parameters.
bool same_but_for_values(Formula a, const Formula& b);

}  // namespace juliascope
