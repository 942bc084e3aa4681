// juliascope.com, which a terminal prefers to juliascope.exe. A shell does not wait for a program
// that has a window, so this starts that one, waits for it, and hands on its exit status.
#include <windows.h>

#include <array>
#include <cstdio>
#include <cwchar>

int main() {
    std::array<wchar_t, 32768> program{};
    const DWORD length = GetModuleFileNameW(nullptr, program.data(), program.size());
    std::wmemcpy(&program.at(length - 3), L"exe", 3);

    // Ctrl-C is for the program, which tidies up. If this is killed, the job ends the program too.
    SetConsoleCtrlHandler([](DWORD /*event*/) { return TRUE; }, TRUE);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);

    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
    start.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
    start.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    PROCESS_INFORMATION started{};
    if (CreateProcessW(program.data(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr,
                       nullptr, &start, &started) == 0) {
        static_cast<void>(std::fputs(
            "juliascope: cannot start juliascope.exe, which must lie beside juliascope.com.\n",
            stderr));
        return 1;
    }
    AssignProcessToJobObject(job, started.hProcess);
    WaitForSingleObject(started.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(started.hProcess, &status);
    return static_cast<int>(status);
}
