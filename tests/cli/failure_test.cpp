// Bad input and bad luck: one clear line, the right status, and no harm to any file.
#include <fmt/format.h>
#include <sys/stat.h>

#include <csignal>

#include "render/formats/open.h"
#include "tests/cli/command_test.h"

namespace juliascope::test {
namespace {

TEST_F(Command, BadFlagsAreNamedAndLeaveTheFileAlone) {
    write_text(folder / "a.png", "old");
    const std::vector<std::pair<Words, std::string>> cases{
        {{"--c", "nan,0"}, "--c 'nan,0' has a mistake at character 1"},
        {{"--c", "-0.8", "0.156"}, "as in --c -0.8,0.156"},
        {{"--size", "0x0"}, "--size '0x0'"},
        {{"--block", "64x32"}, "2048 threads"},
        {{"--grid", "0"}, "--grid '0'"},
        {{"--span", "-1"}, "--span '-1' is outside"},
        {{"--max-iter", "4000000001"}, "--max-iter"},
        {{"--escape-radius", "1.3"}, "--escape-radius"},
        {{"--samples", "9"}, "--samples"},
        {{"--kernel", "fast"}, "one of: naive"},
        {{"--precision", "half"}, "--precision 'half'"},
        {{"--threads"}, "--threads needs a value"},
        {{"--device", "0,"}, "--device '0,' is not a number or a list"},
        {{"--device", "0,x"}, "--device 'x'"},
        {{"--colour"}, "no option '--colour'"},
        {{"--palete=ink"}, "Did you mean '--palette'?"},
        {{"-o", "missing/a.png"}, "no folder 'missing'"},
        {{"-o", "a.bmp"}, "End the name in .png"},
    };
    for (const auto& [flags, cause] : cases)
        expect_failure(run(Words{"render", "-o", "a.png"} + flags), 2, cause);
    EXPECT_EQ(folder.names(), Words{"a.png"});
    EXPECT_EQ(read_text(folder / "a.png"), "old");
}

TEST_F(Command, BadOperandsAreNamed) {
    expect_failure(run({"render"}), 2, "-o picture.png");
    expect_failure(run({"rendr"}), 2, "'rendr'");
    expect_failure(run({"-0.4"}), 2, "only one part of c");
    expect_failure(run({"nan", "0"}), 2, "'nan'");
    expect_failure(run({"1", "2", "3"}), 2, "'3'");
    EXPECT_EQ(folder.names(), Words{});
}

// A limit on the size of files makes writes fail part of the way through, as a full disk does.
TEST_F(Command, AFailedWriteKeepsTheOldFile) {
    for (const std::string name : {"a.exr", "a.npy", "a.png", "a.ppm"}) {
        write_text(folder / name, "old");
        const Words command{
            "prlimit", "--fsize=4096", juliascope_path(), "render", "--backend", "cpu", "-o", name};
        expect_failure(Process(command, folder.path()).wait(), 1, "cannot write '" + name);
        EXPECT_EQ(read_text(folder / name), "old");
    }
    EXPECT_EQ(folder.names(), (Words{"a.exr", "a.npy", "a.png", "a.ppm"}));
}

TEST_F(Command, AFullDiskIsNamed) {
    std::filesystem::create_symlink("/dev/full", folder / "a.png");
    expect_failure(run({"render", "--size", "64x64", "-o", "a.png"}), 1, "No space left");
}

// These frames all fit in the stream's buffer, so nothing fails until that is flushed.
TEST_F(Command, AFullDiskIsNamedAtTheEndOfAStream) {
    const Words command{
        "sh", "-c", R"("$0" animate --cycle --frames 2 --size 4x4 --backend cpu -o - >/dev/full)",
        juliascope_path()};
    expect_failure(Process(command, folder.path()).wait(), 1, "No space left");
}

TEST_F(Command, ASignalLeavesTheOldFileAndNothingElse) {
    write_text(folder / "a.ppm", "old");
    for (const int signal : {SIGINT, SIGTERM}) {
        Process process({juliascope_path(), "render", "--c", "-1", "--max-iter", "1e8",
                         "--shortcuts", "off", "--backend", "cpu", "-o", "a.ppm"},
                        folder.path());
        ASSERT_TRUE(eventually([&] { return process.has_file_open_in(folder.path()); }));
        process.signal(signal);
        EXPECT_EQ(process.wait().status, 128 + signal);
        EXPECT_EQ(folder.names(), Words{"a.ppm"});
        EXPECT_EQ(read_text(folder / "a.ppm"), "old");
    }
}

TEST_F(Command, ASignalEndsAWaitForAPipe) {
    const std::string pipe = folder / "a.ppm";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    const auto expect_to_end = [&](const std::string& arguments, int signal) {
        Process process({"sh", "-c", "exec \"$0\" " + arguments, juliascope_path()}, folder.path());
        const std::string tasks = fmt::format("/proc/{}/task", process.id());
        // Not every kernel says where a thread waits. Long before the time is up, it does wait.
        static_cast<void>(eventually(
            [&] {
                std::string places;
                std::error_code error;
                for (const auto& task : std::filesystem::directory_iterator(tasks, error))
                    places += read_text(task.path() / "wchan");
                return places.find("pipe") != std::string::npos ||
                       places.find("partner") != std::string::npos;
            },
            2));
        process.signal(signal);
        ASSERT_TRUE(eventually([&] { return !process.running(); }, 20)) << arguments;
        EXPECT_EQ(process.wait().status, 128 + signal);
    };
    expect_to_end("render --backend cpu -o a.ppm", SIGINT);
    expect_to_end("render --backend cpu -o a.ppm", SIGTERM);
    // Now it has a reader, which reads nothing.
    expect_to_end("render --backend cpu --size 400x400 -o a.ppm 3<>a.ppm", SIGINT);
    expect_to_end("animate --backend cpu --cycle --size 400x400 -o - 1<>a.ppm", SIGTERM);
}

TEST_F(Command, APointThatMayHaveADecimalCommaIsKeptWithAWarning) {
    const Words render{"render", "--backend", "cpu", "--size", "8x8", "-o", "a.png"};
    EXPECT_THAT(succeed(render + Words{"--c", "0,5"}).err,
                HasSubstr("read as 0+5i. If it means 0.5"));
    EXPECT_EQ(open_scene(folder / "a.png").scene.c.im.text(), "5");
    EXPECT_THAT(succeed(render + Words{"--center", "-1,5"}).err, HasSubstr("If it means -1.5"));
    for (const char* clear : {"0,1", "-1,0", "5i", "0,5.0", "(0, 5)", "0,-5"})
        EXPECT_EQ(succeed(render + Words{"--c", clear}).err, "") << clear;
}

}  // namespace
}  // namespace juliascope::test
