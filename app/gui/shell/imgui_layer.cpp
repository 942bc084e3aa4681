#include "app/gui/shell/imgui_layer.h"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>

#include "app/gui/platform/glfw.h"

namespace juliascope {

constexpr const char* glsl_version = "#version 330 core";
// From 1.87 on, ImGui keeps its own queue of input. Its back end must then see each key when it
// happens, since it asks GLFW which modifiers are down at that moment.
constexpr bool imgui_queues_input = IMGUI_VERSION_NUM >= 18700;

namespace {

// If a key's press and the release of Ctrl came in one frame, ImGui would see no shortcut. So
// after a press, a change of modifiers and all that follows it wait for the next frame.
void new_frame() {
#if IMGUI_VERSION_NUM >= 18900
    ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
    const auto is_modifier = [](const ImGuiInputEvent& event) {
        return event.Type == ImGuiInputEventType_Key && (event.Key.Key & ImGuiMod_Mask_) != 0;
    };
    const auto is_press = [&](const ImGuiInputEvent& event) {
        return event.Type == ImGuiInputEventType_Key && event.Key.Down && !is_modifier(event);
    };
    ImGuiInputEvent* first_late =
        std::find_if(std::find_if(queue.begin(), queue.end(), is_press), queue.end(), is_modifier);
    const std::vector<ImGuiInputEvent> late(first_late, queue.end());
    queue.resize(static_cast<int>(first_late - queue.begin()));
    ImGui::NewFrame();
    for (const ImGuiInputEvent& event : late) queue.push_back(event);
#else
    ImGui::NewFrame();
#endif
}

}  // namespace

ImGuiLayer::ImGuiLayer(Window& window) : window_(window) {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;               // Or it would write into the working directory.
    io.ConfigInputTextCursorBlink = false;  // An idle window draws nothing.

    // The back end puts itself in front of the window's callbacks.
    GLFWwindow* handle = window.handle();
#if IMGUI_VERSION_NUM >= 18700
    // The cursor comes from the window instead, in pixels. The back end asks GLFW for it unless it
    // believes that the cursor has entered.
    const GLFWcursorposfun on_move = glfwSetCursorPosCallback(handle, nullptr);
    const GLFWcursorenterfun on_enter = glfwSetCursorEnterCallback(handle, nullptr);
    ImGui_ImplGlfw_InitForOpenGL(handle, true);
    ImGui_ImplGlfw_CursorEnterCallback(handle, GLFW_TRUE);
    glfwSetCursorPosCallback(handle, on_move);
    glfwSetCursorEnterCallback(handle, on_enter);
    window.on_cursor = [](float x, float y) { ImGui::GetIO().AddMousePosEvent(x, y); };
    window.on_cursor(static_cast<float>(window.cursor()[0]),
                     static_cast<float>(window.cursor()[1]));
#else
    // The back end gets the mouse through its callbacks, but typing goes through pass_on_typing().
    const GLFWkeyfun on_key = glfwSetKeyCallback(handle, nullptr);
    const GLFWcharfun on_character = glfwSetCharCallback(handle, nullptr);
    ImGui_ImplGlfw_InitForOpenGL(handle, true);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_character);
#endif
    ImGui_ImplOpenGL3_Init(glsl_version);
}

ImGuiLayer::~ImGuiLayer() {
    window_.on_cursor = nullptr;
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void ImGuiLayer::begin_frame(std::span<const InputEvent> events, float user_scale) {
    // Past this the fonts would not fit into the texture of every driver.
    const float scale = std::min(static_cast<float>(window_.content_scale()) * user_scale, 6.0F);
    if (scale != theme_.scale) {
        // The whole back end is restarted. If only its device objects were, ImGui 1.86 would keep
        // their old sizes, and then draw nothing.
        ImGui_ImplOpenGL3_Shutdown();
        theme_ = load_theme(scale);
        ImGui_ImplOpenGL3_Init(glsl_version);
    }

    for (const InputEvent& event : events) {
        if (!imgui_queues_input &&
            (event.kind == InputEvent::Kind::key || event.kind == InputEvent::Kind::text))
            typed_.push_back(event);
    }
    pass_on_typing();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    // ImGui puts text at whole units. Only if those are pixels is it sharp at a scale of 1.5.
    ImGuiIO& io = ImGui::GetIO();
    const Size pixels = window_.framebuffer_size();
    io.DisplaySize = {static_cast<float>(pixels.width), static_cast<float>(pixels.height)};
    io.DisplayFramebufferScale = {1, 1};
    if (!imgui_queues_input && ImGui::IsMousePosValid())
        io.MousePos = {io.MousePos.x * window_.pixel_ratio(),
                       io.MousePos.y * window_.pixel_ratio()};
    new_frame();
}

// ImGui 1.86 sees only which keys are down when a frame begins, so in a slow frame it would miss a
// quick press altogether. Each key that edits text therefore gets a frame of its own.
void ImGuiLayer::pass_on_typing() {
    for (bool first = true; !typed_.empty(); first = false) {
        const InputEvent event = typed_.front();
        if (event.kind == InputEvent::Kind::text) {
            ImGui_ImplGlfw_CharCallback(window_.handle(), static_cast<unsigned>(event.code));
            typed_.pop_front();
            continue;
        }
        const bool edits =
            event.action != GLFW_REPEAT &&
            (event.code >= GLFW_KEY_ESCAPE || (event.modifiers & GLFW_MOD_CONTROL) != 0);
        if (edits && !first) return;
        if (event.label != GLFW_KEY_UNKNOWN)
            ImGui_ImplGlfw_KeyCallback(window_.handle(), event.label, event.scancode, event.action,
                                       event.modifiers);
        typed_.pop_front();
        if (edits) return;
    }
}

bool ImGuiLayer::has_waiting_input() const {
#if IMGUI_VERSION_NUM >= 18700
    if (!ImGui::GetCurrentContext()->InputEventsQueue.empty()) return true;
#endif
    return !typed_.empty();
}

bool ImGuiLayer::close_popup_on_escape(const InputEvent& event) {
    const int open = ImGui::GetCurrentContext()->OpenPopupStack.size();
    if (open == 0 || event.kind != InputEvent::Kind::key || event.code != GLFW_KEY_ESCAPE ||
        event.action != GLFW_PRESS || ImGui::GetIO().WantTextInput)
        return false;
    ImGui::ClosePopupToLevel(0, true);  // A submenu alone would open again under the mouse.
    return true;
}

void ImGuiLayer::draw() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace juliascope
