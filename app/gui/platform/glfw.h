// GLFW, with GLAD in place of the system's OpenGL header.
#pragma once

#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
