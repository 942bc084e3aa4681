// What a student's kernel has drawn, as a picture for a file.
#pragma once

#include "app/lab/check.h"

namespace juliascope {

// A PNG, in which wrong pixels are pink and those never written grey. The result must have a
// picture.
std::string picture_png(const CheckResult& result);

}  // namespace juliascope
