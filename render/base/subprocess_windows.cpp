#include <windows.h>

#include <array>
#include <filesystem>
#include <mutex>
#include <system_error>

#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/base/subprocess.h"
#include "render/base/text.h"
#include "render/base/wide_text.h"

namespace juliascope {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

constexpr DWORD shared_by_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

void check(bool success) {
    if (!success) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

Handle temporary_file(SECURITY_ATTRIBUTES& inherited) {
    std::array<wchar_t, MAX_PATH> name{};
    const std::filesystem::path folder = temporary_folder();
    if (GetTempFileNameW(folder.c_str(), L"jul", 0, name.data()) == 0)
        throw std::runtime_error(no_temporary_file(quote(folder.string()) + " takes no new file"));
    HANDLE file = CreateFileW(name.data(), GENERIC_READ | GENERIC_WRITE, shared_by_all, &inherited,
                              CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    check(file != INVALID_HANDLE_VALUE);
    return {file, CloseHandle};
}

// Windows passes one line, which the program splits.
std::wstring command_line(const std::vector<std::string>& arguments) {
    std::string line;
    for (const std::string& argument : arguments) line += shell_word(argument) + " ";
    return wide_text(line);
}

}  // namespace

struct Subprocess::State {
    SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
    Handle output = temporary_file(inherited);
    Handle errors = temporary_file(inherited);
    Handle input{nullptr, CloseHandle};
    Handle process{nullptr, CloseHandle};
};

Subprocess::Subprocess(const std::vector<std::string>& arguments) {
    // Without the lock, a program that another thread starts now would inherit the pipe, and hold
    // it open.
    static std::mutex starting;
    const std::scoped_lock lock(starting);
    state_ = std::make_unique<State>();
    STARTUPINFOW start{};
    HANDLE ours = nullptr;
    check(CreatePipe(&start.hStdInput, &ours, &state_->inherited, 1 << 20) != 0);
    const Handle theirs(start.hStdInput, CloseHandle);
    state_->input.reset(ours);
    SetHandleInformation(ours, HANDLE_FLAG_INHERIT, 0);
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdOutput = state_->output.get();
    start.hStdError = state_->errors.get();

    PROCESS_INFORMATION started{};
    check(CreateProcessW(nullptr, command_line(arguments).data(), nullptr, nullptr, TRUE,
                         CREATE_NO_WINDOW, nullptr, nullptr, &start, &started) != 0);
    CloseHandle(started.hThread);
    state_->process.reset(started.hProcess);
}

Subprocess::~Subprocess() {
    TerminateProcess(state_->process.get(), 1);
    WaitForSingleObject(state_->process.get(), 2000);
}

bool Subprocess::write(std::span<const std::byte> bytes, const std::atomic<bool>* cancel) {
    throw_if_cancelled(cancel);
    DWORD written = 0;
    return WriteFile(state_->input.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written,
                     nullptr) != 0;
}

std::optional<int> Subprocess::wait_briefly() {
    state_->input.reset();
    if (WaitForSingleObject(state_->process.get(), 10) == WAIT_TIMEOUT) return std::nullopt;
    DWORD status = 1;
    GetExitCodeProcess(state_->process.get(), &status);
    return static_cast<int>(status);
}

// Opens the file again, since reading would move the place at which the child writes next.
std::string Subprocess::read(Stream stream, Part part, std::size_t most_bytes) const {
    const Handle& file = stream == Stream::output ? state_->output : state_->errors;
    const std::size_t size = GetFileSize(file.get(), nullptr);
    std::string text(std::min(size, most_bytes), 0);
    const Handle own(ReOpenFile(file.get(), GENERIC_READ, shared_by_all, 0), CloseHandle);
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(part == Part::first ? 0 : size - text.size());
    DWORD length = 0;
    ReadFile(own.get(), text.data(), static_cast<DWORD>(text.size()), &length, &place);
    return text.substr(0, length);
}

std::filesystem::path own_program() {
    std::array<wchar_t, MAX_PATH> path{};
    check(GetModuleFileNameW(nullptr, path.data(), MAX_PATH) != 0);
    return path.data();
}

}  // namespace juliascope
