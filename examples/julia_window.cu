// The idea of Juliascope in one file: a CUDA kernel draws a Julia set straight into an OpenGL pixel
// buffer, so the picture never leaves the GPU.
//
// Drag to pan, and scroll to zoom. Once the picture breaks into blocks, press D to change from
// float to double. The title shows the kernel's time. It needs only CUDA, GLFW and GLAD:
//
//     glad --api gl:core=3.3 --out-path glad c
//     nvcc -O2 -arch=native julia_window.cu glad/src/gl.c -Iglad/include -lglfw -o julia_window
#include <glad/gl.h>  // It must come before the next two, which would include the system's gl.h.

#include <GLFW/glfw3.h>
#include <cuda_gl_interop.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

constexpr int width = 1280;
constexpr int height = 720;
constexpr int max_iter = 1000;

// The part of the complex plane that is shown.
struct View {
    double center_re = 0;
    double center_im = 0;
    double pixel = 2.0 / height;  // The distance from one pixel to the next.
    bool in_double = false;
    bool drawn = false;  // Whether the pixel buffer holds this view.
};

// Every thread runs this for a pixel of its own. It counts the steps of z -> z² + c that the
// pixel's point takes to leave the circle of radius 2, and stores a colour for that count.
template <typename Real>
__global__ void julia(uchar4* pixels, Real center_re, Real center_im, Real pixel) {
    const auto column = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const auto row = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);  // From the bottom.
    if (column >= width || row >= height) return;

    constexpr auto c_re = static_cast<Real>(-0.8);
    constexpr auto c_im = static_cast<Real>(0.156);
    Real x = center_re + (static_cast<Real>(column) - Real{width - 1} / 2) * pixel;
    Real y = center_im + (static_cast<Real>(row) - Real{height - 1} / 2) * pixel;
    int count = 0;
    for (; count < max_iter && x * x + y * y < 4; ++count) {
        const Real next_x = x * x - y * y + c_re;
        y = 2 * x * y + c_im;
        x = next_x;
    }

    // Red, green and blue are waves of the count. A point that never leaves is black.
    const float turn = 0.35F * sqrtf(static_cast<float>(count));
    const auto wave = [=](float speed) {
        return static_cast<unsigned char>(count == max_iter ? 0 : 127 - 127 * cosf(speed * turn));
    };
    pixels[row * width + column] = {wave(0.7F), wave(1.0F), wave(1.5F), 255};
}

void check(cudaError_t status, const char* doing) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA failed while %s: %s\n", doing, cudaGetErrorString(status));
    std::exit(1);
}

template <typename Real>
void launch(uchar4* pixels, const View& view) {
    const dim3 block(16, 16);
    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    julia<<<grid, block>>>(pixels, Real(view.center_re), Real(view.center_im), Real(view.pixel));
    check(cudaGetLastError(), "launching the kernel");
}

// Runs the kernel on the pixel buffer, and returns its time in milliseconds. While the buffer is
// mapped it belongs to CUDA, and OpenGL must leave it alone.
float compute(cudaGraphicsResource_t buffer, const View& view) {
    void* pixels = nullptr;  // It can differ from one mapping to the next.
    std::size_t bytes = 0;
    check(cudaGraphicsMapResources(1, &buffer), "mapping the pixel buffer");
    check(cudaGraphicsResourceGetMappedPointer(&pixels, &bytes, buffer),
          "mapping the pixel buffer");

    // A launch returns at once, so the CPU's clock cannot time it. Events are timed on the GPU.
    cudaEvent_t start = nullptr;
    cudaEvent_t stop = nullptr;
    check(cudaEventCreate(&start), "timing");
    check(cudaEventCreate(&stop), "timing");
    check(cudaEventRecord(start), "timing");
    (view.in_double ? launch<double> : launch<float>)(static_cast<uchar4*>(pixels), view);
    check(cudaEventRecord(stop), "timing");
    check(cudaEventSynchronize(stop), "running the kernel");
    float kernel_ms = 0;
    check(cudaEventElapsedTime(&kernel_ms, start, stop), "timing");
    check(cudaEventDestroy(start), "timing");
    check(cudaEventDestroy(stop), "timing");

    check(cudaGraphicsUnmapResources(1, &buffer), "unmapping the pixel buffer");
    return kernel_ms;
}

// OpenGL shows a pixel buffer by way of a texture, which a framebuffer lets it copy to the window.
// This makes all three and leaves them bound. It returns the buffer as CUDA knows it.
cudaGraphicsResource_t make_pixel_buffer() {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);

    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);

    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glBufferData(GL_PIXEL_UNPACK_BUFFER, sizeof(uchar4) * width * height, nullptr, GL_STREAM_DRAW);
    cudaGraphicsResource_t resource = nullptr;
    check(cudaGraphicsGLRegisterBuffer(&resource, buffer, cudaGraphicsRegisterFlagsWriteDiscard),
          "sharing the pixel buffer, for which the window must be on an NVIDIA GPU");
    return resource;
}

void show(GLFWwindow* window) {
    // With a pixel buffer bound, the last argument is an offset into that buffer.
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    int across = 0;  // A dense screen gives the window more pixels than were asked for.
    int down = 0;
    glfwGetFramebufferSize(window, &across, &down);
    glBlitFramebuffer(0, 0, width, height, 0, 0, across, down, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glfwSwapBuffers(window);
}

// All that GLFW's callbacks change. They reach it through the window's user pointer.
struct Input {
    View view;
    double cursor_x = 0;  // In pixels from the window's top left corner.
    double cursor_y = 0;
};

void on_cursor(GLFWwindow* window, double x, double y) {
    Input& input = *static_cast<Input*>(glfwGetWindowUserPointer(window));
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        input.view.center_re -= (x - input.cursor_x) * input.view.pixel;
        input.view.center_im += (y - input.cursor_y) * input.view.pixel;
        input.view.drawn = false;
    }
    input.cursor_x = x;
    input.cursor_y = y;
}

// The centre moves so that the point under the cursor stays there.
void on_scroll(GLFWwindow* window, double /*sideways*/, double clicks) {
    auto& [view, cursor_x, cursor_y] = *static_cast<Input*>(glfwGetWindowUserPointer(window));
    const double new_pixel = view.pixel * std::pow(0.8, clicks);
    view.center_re += (cursor_x - width / 2.0) * (view.pixel - new_pixel);
    view.center_im -= (cursor_y - height / 2.0) * (view.pixel - new_pixel);
    view.pixel = new_pixel;
    view.drawn = false;
}

void on_key(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
    View& view = static_cast<Input*>(glfwGetWindowUserPointer(window))->view;
    if (key == GLFW_KEY_D && action == GLFW_PRESS) view.in_double = !view.in_double;
    view.drawn = false;
    if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, GLFW_TRUE);
}

int main() {
    glfwSetErrorCallback([](int /*code*/, const char* why) { std::fprintf(stderr, "%s\n", why); });
    if (glfwInit() == GLFW_FALSE) return 1;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(width, height, "Julia", nullptr, nullptr);
    if (window == nullptr) return 1;
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);

    Input input;
    glfwGetCursorPos(window, &input.cursor_x, &input.cursor_y);
    glfwSetWindowUserPointer(window, &input);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetKeyCallback(window, on_key);

    cudaGraphicsResource_t buffer = make_pixel_buffer();
    while (glfwWindowShouldClose(window) == GLFW_FALSE) {
        if (!input.view.drawn) {
            char title[100];
            std::snprintf(title, sizeof title, "Julia in %s (press D): the kernel took %.3f ms",
                          input.view.in_double ? "double" : "float", compute(buffer, input.view));
            glfwSetWindowTitle(window, title);
            input.view.drawn = true;
        }
        show(window);
        glfwWaitEvents();  // It sleeps until the user does something.
    }
    check(cudaGraphicsUnregisterResource(buffer), "ending");  // While OpenGL still has the buffer.
    glfwTerminate();
}
