// A formula's letters as people read and type them, as in "a=0.3,0.1 n=4".
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "render/numbers/typed_values.h"
#include "render/scene/scene.h"

namespace juliascope {

// The decimal places to which an expression such as 1/3 is worked out, unless it is the variable's.
constexpr long parameter_places = 40;

// Each letter with the text of its value. "none" has no letters. Throws InputError.
std::vector<std::pair<char, std::string>> assignments_in(std::string_view text);
LetterValues parse_letter_values(std::string_view text, char variable = 'c',
                                 long variable_places = c_places);

// Sets the letters that the text names. Throws InputError if the formula lacks one.
void set_parameters(Scene& scene, std::string_view text);
// All the letters but c and k, which have settings of their own.
std::string parameters_text(const Scene& scene);

// Takes a letter, or "auto" for the default.
void set_variable(Scene& scene, std::string_view text);

// A sentence that gives the value of each letter of the scene, other than c and k, that
// `given` lacks. Empty if there are none.
std::string note_on_defaults(const Scene& scene, const LetterValues& given);

// The sentence with the formula's variable in place of each word "c".
std::string naming_variable(std::string sentence, const Formula& formula);

}  // namespace juliascope
