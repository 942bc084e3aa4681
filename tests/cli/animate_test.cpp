#include <fmt/format.h>

#include <csignal>

#include "cuda/gpu.h"
#include "render/base/text.h"
#include "render/formats/open.h"
#include "tests/cli/command_test.h"
#include "tests/support/picture.h"

namespace juliascope::test {
namespace {

namespace fs = std::filesystem;

Words dive(const std::string& output, int frames = 6) {
    return {"animate",   "--preset", "embedded", "--max-iter", "900",      "--colouring",
            "histogram", "--zoom",   "--size",   "32x24",      "--frames", std::to_string(frames),
            "-o",        output};
}

std::map<std::string, std::string> contents(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const auto& file : fs::directory_iterator(folder))
        files[file.path().filename()] = read_text(file);
    return files;
}

TEST_F(Command, FramesAndTheStreamHoldWhatRenderGives) {
    succeed(dive("frames/%03d.png"));
    const std::string stream = succeed(dive("-")).out;
    EXPECT_EQ(contents(folder / "frames").size(), 6);
    for (std::size_t i = 0; i < 6; ++i) {
        const std::string frame = fmt::format("frames/{:03}.png", i);
        succeed({"render", "--scene", frame, "-o", "again.png"});
        EXPECT_EQ(read_text(folder / frame), read_text(folder / "again.png"));
        write_text(folder / "a.ppm", stream.substr(i * stream.size() / 6, stream.size() / 6));
        EXPECT_EQ(largest_difference(read_ppm(folder / "a.ppm"), read_png(folder / frame)), 0);
    }
}

TEST_F(Command, ATourRunsFromKeyframeToKeyframe) {
    write_text(folder / "a.toml", "c = '-1'");
    write_text(folder / "b.toml", "c = 'i'\nspan = 2\nmax_iter = 1000");
    succeed({"animate", "--keyframe", "a.toml", "--keyframe", "b.toml", "--frames", "3", "--size",
             "8x8", "-o", "%d.ppm"});
    EXPECT_EQ(open_scene(folder / "1.ppm").scene.c.text(), "-0.5,0.5");
    EXPECT_EQ(open_scene(folder / "2.ppm").scene, open_scene(folder / "b.toml").scene);
}

TEST_F(Command, ResumeMakesUpMissingFramesAndRefusesOtherSettings) {
    succeed(dive("all/%d.png"));
    succeed(dive("some/%d.png") + Words{"--shard", "1/3"});
    EXPECT_EQ(contents(folder / "some").size(), 2);
    for (const Words& change :
         {Words{"--palette", "ink"}, Words{"--size", "32x22"}, Words{"--frames", "7"}}) {
        expect_failure(run(dive("some/%d.png") + Words{"--resume"} + change), 2, "other settings");
    }
    EXPECT_THAT(succeed(dive("some/%d.png") + Words{"--resume", "--threads", "1"}).out,
                HasSubstr("Skipped 2"));
    EXPECT_EQ(contents(folder / "some"), contents(folder / "all"));
    EXPECT_THAT(succeed(dive("all/%d.png", 4)).err, HasSubstr("left over from a longer film"));
}

TEST_F(Command, RanksUnderMpirunShareTheFramesAndAKilledRanksAreMadeUp) {
    if (!has_program("mpirun")) GTEST_SKIP() << "no mpirun";
    const Words mpirun{"mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "3"};
    succeed(dive("one/%d.png", 12));
    EXPECT_EQ(Process(mpirun + Words{juliascope_path()} + dive("many/%d.png", 12), folder.path())
                  .wait()
                  .status,
              0);
    EXPECT_EQ(contents(folder / "many"), contents(folder / "one"));

    const Words one_dies{"sh", "-c", R"([ "$OMPI_COMM_WORLD_RANK" != 1 ] || kill -9 $$; exec "$@")",
                         "sh", juliascope_path()};
    EXPECT_NE(Process(mpirun + one_dies + dive("broken/%d.png", 12), folder.path()).wait().status,
              0);
    EXPECT_FALSE(fs::exists(folder / "broken/1.png"));
    EXPECT_EQ(
        Process(mpirun + Words{juliascope_path()} + dive("broken/%d.png", 12) + Words{"--resume"},
                folder.path())
            .wait()
            .status,
        0);
    EXPECT_EQ(contents(folder / "broken"), contents(folder / "one"));
}

TEST_F(Command, SrunGivesTheShareAndTheGpuButABatchScriptAloneDoesNot) {
    const Words srun{"SLURM_PROCID=5", "SLURM_STEP_NUM_TASKS=6", "SLURM_LOCALID=4",
                     "GPU_LOG=device"};
    EXPECT_EQ(
        Process(Words{juliascope_path() + "_failing_gpu"} + dive("a/%d.png"), folder.path(), srun)
            .wait()
            .status,
        0);
    EXPECT_EQ(contents(folder / "a").begin()->first, "5.png");
    EXPECT_EQ(read_text(folder / "device"), "1");  // The stand-in has three.
    run_juliascope(dive("b/%d.png"), folder, {"SLURM_PROCID=0", "SLURM_NTASKS=6"});
    EXPECT_EQ(contents(folder / "b").size(), 6);
    expect_failure(run_juliascope(dive("a.mp4"), folder, srun), 2, "cannot share one output");
    expect_failure(run_juliascope({"render", "-o", "a.png"}, folder, srun), 2,
                   "cannot share one picture");
}

TEST_F(Command, AFilmNamesAllTheThreadsThatSharedIt) {
    EXPECT_THAT(succeed({"animate", "--cycle", "--frames", "6", "--size", "16x8", "--backend",
                         "cpu", "--threads", "3", "-o", "%d.ppm"})
                    .out,
                HasSubstr(", 3 threads."));
}

TEST_F(Command, AKilledPosterLeavesTheOldFile) {
    write_text(folder / "a.png", "old");
    Process process(
        {juliascope_path(), "render", "--size", "30000x30000", "--samples", "8", "-o", "a.png"},
        folder.path());
    ASSERT_TRUE(eventually([&] { return process.has_file_open_in(folder.path()); }));
    process.signal(SIGKILL);
    process.wait();
    EXPECT_EQ(read_text(folder / "a.png"), "old");
}

TEST_F(Command, BadAnimationsAreNamed) {
    const std::vector<std::pair<Words, std::string>> cases{
        {{}, "nothing moves"},
        {{"--zoom"}, "start and end"},
        {{"--path", "line"}, "--to"},
        {{"--keyframe", "a"}, "twice"},
        {{"--cycle", "--shard", "2/2"}, "--shard '2'"},
        {{"--cycle", "-o", "a.png"}, "number the frames"},
        {{"--cycle", "-o", "a.mp4", "--size", "9x8"}, "Try 10x8"},
        {{"--cycle", "-o", "a.gif", "--resume"}, "cannot be resumed"},
        {{"--cycle", "-o", "a.gif", "--fps", "60"}, "over 50"},
        {{"--path", "line", "--to", "-0.4,0.6"}, "start and end at c"},
        {{"--cycle", "-o", "%d.npy"}, "frames are pictures"},
    };
    for (const auto& [flags, cause] : cases)
        expect_failure(run(Words{"animate", "-o", "f/%d.png"} + flags), 2, cause);
    EXPECT_EQ(folder.names(), Words{});
}

TEST_F(Command, AGpuThatFailsMidFrameHandsTheExportToTheCpu) {
    write_text(folder / "cue", "the GPU is out of memory.");
    const Words arguments{"render", "--colouring", "histogram", "--size", "64x48", "-o"};
    const Words failing{juliascope_path() + "_failing_gpu"};
    EXPECT_THAT(
        Process(failing + arguments + Words{"a.png"}, folder.path(), {"GPU_CUE=cue"}).wait().err,
        HasSubstr("using the CPU: the GPU is out of memory"));
    succeed(arguments + Words{"b.png"});
    EXPECT_EQ(read_text(folder / "a.png"), read_text(folder / "b.png"));
    expect_failure(Process(failing + arguments + Words{"c.png", "--backend", "cuda"}, folder.path(),
                           {"GPU_CUE=cue"})
                       .wait(),
                   1, "out of memory");
}

TEST_F(Command, AFilmUsesEveryGpuOrThoseThatAreNamedAndSaysWhich) {
    const auto film = [&](const std::string& output, const Words& flags,
                          const Words& environment = {}) {
        return Process(Words{juliascope_path() + "_failing_gpu"} + dive(output) +
                           Words{"--threads", "3"} + flags,
                       folder.path(), Words{"GPU_COUNT=3"} + environment)
            .wait();
    };
    EXPECT_THAT(film("a/%d.png", {}, {"SLURM_LOCALID=0"}).out,
                testing::ContainsRegex("on GPU 0 for .*, GPU 1 for .*, GPU 2 for"));
    EXPECT_THAT(film("b/%d.png", {"--device", "2,1"}).out,
                testing::ContainsRegex("on GPU 1 for .*, GPU 2 for"));
    const Outcome one = film("c/%d.png", {"--device", "0,1", "--threads", "1"});
    EXPECT_THAT(one.out, HasSubstr("on a stand-in GPU."));
    EXPECT_THAT(one.err, HasSubstr("Raise --threads"));
    EXPECT_EQ(contents(folder / "a"), contents(folder / "c"));
    EXPECT_EQ(contents(folder / "b"), contents(folder / "c"));
    expect_failure(film("d/%d.png", {"--device", "0,3"}), 2, "there is no device 3");
    expect_failure(run({"bench", "--device", "0,1"}), 2, "times one GPU");
}

TEST_F(Command, OneGpuNamedTwiceGivesTheBytesOfOne) {
    if (survey_gpus().devices.empty()) GTEST_SKIP() << "no GPU";
    const Words poster{"render",    "--preset",  "spiral", "--size",
                       "4200x4100", "--samples", "2",      "-o"};
    const Words cycle{"animate", "--cycle", "--size", "320x240", "--frames", "24", "-o"};
    for (const std::string list : {"0", "0,0"}) {
        const Words device{"--backend", "cuda", "--threads", "4", "--device", list};
        for (const Words& job : {poster + Words{list + ".png"}, dive(list + "/dive%d.png", 24),
                                 cycle + Words{list + "/cycle%d.png"}})
            EXPECT_THAT(succeed(job + device).out,
                        testing::ContainsRegex(list == "0" ? "on CUDA" : "GPU 0 for .*GPU 0 for"));
    }
    EXPECT_TRUE(read_text(folder / "0.png") == read_text(folder / "0,0.png"));
    EXPECT_TRUE(contents(folder / "0") == contents(folder / "0,0"));
}

// The stand-in claims a millisecond for each pixel in float, and 64 in double.
TEST_F(Command, AutoGivesDoubleWorkToAFasterCpuAndSaysSo) {
    const auto notes = [&](const Words& more) {
        const Words words{juliascope_path() + "_failing_gpu", "render", "--size", "64x48"};
        return Process(words + more, folder.path(), {"GPU_FLOAT_MS=1"}).wait().err;
    };
    const auto left_to_cpu = HasSubstr("using the CPU: it is faster in double than this GPU");
    EXPECT_THAT(notes({"--precision", "double", "-o", "a.png"}), left_to_cpu);
    EXPECT_THAT(notes({"--precision", "double", "--backend", "cuda", "-o", "b.png"}),
                testing::Not(left_to_cpu));
    EXPECT_EQ(read_text(folder / "a.png"), read_text(folder / "b.png"));
    EXPECT_THAT(notes({"--precision", "deep-float", "-o", "c.png"}), testing::Not(left_to_cpu));

    const Words from_float_to_double{juliascope_path() + "_failing_gpu",
                                     "animate",
                                     "--zoom",
                                     "--span",
                                     "1e-9",
                                     "--size",
                                     "64x48",
                                     "--frames",
                                     "4",
                                     "-o",
                                     "d/%d.png"};
    EXPECT_THAT(Process(from_float_to_double, folder.path(), {"GPU_FLOAT_MS=1"}).wait().out,
                HasSubstr("on a stand-in GPU, and on the CPU"));
}

// The stand-in claims that it takes a minute to start. The large jobs would take days on a CPU, and
// are ended once the GPU has been opened.
TEST_F(Command, AutoStartsTheGpuOnlyForAJobThatIsWorthItOrAsksForIt) {
    const Words failing{juliascope_path() + "_failing_gpu"};
    const Words environment{"GPU_START_MS=60000", "GPU_LOG=opened"};
    const Words small{"render", "--size", "200x100", "-o", "a.png"};
    EXPECT_THAT(Process(failing + small, folder.path(), environment).wait().err,
                HasSubstr("using the CPU: this job is too short"));
    EXPECT_FALSE(fs::exists(folder / "opened"));

    const Words slow{"--c", "-1",          "--shortcuts", "off",       "--max-iter",
                     "1e5", "--precision", "float",       "--threads", "2"};
    for (const Words& arguments :
         {small + Words{"--kernel", "tuned"}, small + Words{"--device", "0"},
          Words{"render", "--size", "30000x30000", "-o", "a.png"} + slow,
          Words{"animate", "--zoom", "--span", "1", "--frames", "1e5", "--size", "200x100", "-o",
                "f/%d.png"} +
              slow}) {
        fs::remove(folder / "opened");
        const Process process(failing + arguments, folder.path(), environment);
        EXPECT_TRUE(eventually([&] { return fs::exists(folder / "opened"); }, 30))
            << arguments.at(1);
    }
}

TEST_F(Command, AnInteractiveSlurmShellMakesEveryFrameAndAShareSaysWhichItIs) {
    const Words shell{"SLURM_PROCID=0", "SLURM_STEP_NUM_TASKS=3", "SLURM_PTY_PORT=1"};
    EXPECT_THAT(run_juliascope(dive("a/%d.png"), folder, shell).err,
                HasSubstr("does the whole job"));
    run_juliascope(dive("b/%d.png"), folder,
                   shell + Words{"PMI_RANK=0", "PMI_SIZE=3", "SLURM_TASK_PID=1"});
    EXPECT_EQ(contents(folder / "a").size(), 6);
    EXPECT_EQ(contents(folder / "b").size(), 6);
    EXPECT_EQ(run_juliascope({"render", "--size", "8x8", "-o", "a.png"}, folder, shell).status, 0);

    // The tasks of an srun that is started from that shell inherit its port.
    const Words as_task{"sh", "-c", R"(SLURM_TASK_PID=$$ exec "$@")", "sh", juliascope_path()};
    EXPECT_THAT(Process(as_task + dive("c/%d.png"), folder.path(), shell).wait().err,
                HasSubstr("share 0/3 of 6 frames"));
    EXPECT_THAT(run_juliascope(dive("c/%d.png"), folder, shell + Words{"SLURM_PROCID=2"}).err,
                HasSubstr("share 2/3"));
    EXPECT_EQ(contents(folder / "c").size(), 4);
}

TEST_F(Command, ResumingMakesAnIncompleteFrameAgainAndLeavesAStrangersFile) {
    for (const std::string ending : {".png", ".jpg", ".ppm"}) {
        const Words film =
            words_of("animate --cycle --frames 4 --size 40x30 --resume -o %d" + ending);
        const auto frame = [&](int number) { return folder / (std::to_string(number) + ending); };
        succeed(film);
        const std::array whole{read_text(frame(0)), read_text(frame(1)), read_text(frame(2))};
        write_text(frame(0), whole[0].substr(0, whole[0].size() - 200));
        write_text(frame(1), "");
        write_text(frame(2), whole[2].substr(0, 40));
        const Outcome outcome = succeed(film);
        EXPECT_THAT(outcome.out, HasSubstr("Skipped 1"));
        EXPECT_THAT(outcome.err,
                    HasSubstr("'1" + ending + "' was incomplete, so it was made again"));
        EXPECT_TRUE(
            (whole == std::array{read_text(frame(0)), read_text(frame(1)), read_text(frame(2))}));

        write_text(frame(1), "My notes");
        EXPECT_EQ(run(film).status, 2);
        EXPECT_EQ(read_text(frame(1)), "My notes");
    }
}

TEST_F(Command, AFilmGivesEachOfItsWarningsOnce) {
    const std::string err =
        succeed(
            words_of("animate --formula lambda --plane parameter --fixed-points on --zoom --span "
                     "1e-20 --center 1,1 --precision double --frames 6 --size 16x12 -o %d.png"))
            .err;
    for (const char* warning : {"too fine for double", "ixed points"}) {
        EXPECT_THAT(err, HasSubstr(warning));
        EXPECT_EQ(err.find(warning), err.rfind(warning)) << err;
    }
}

}  // namespace
}  // namespace juliascope::test
