// Videos, through the real ffmpeg and through ones that misbehave.
#include "render/base/text.h"
#include "tests/cli/command_test.h"

namespace juliascope::test {
namespace {

Words small_film(const std::string& output) {
    return {"animate", "--backend", "cpu", "--cycle", "--size",
            "32x24",   "--frames",  "4",   "-o",      output};
}

// An ffmpeg that lists those encoders, and otherwise runs the script.
std::string fake_ffmpeg(const Folder& tools, const std::string& script,
                        const std::string& encoders = "libx264") {
    return fake_program(tools, "ffmpeg",
                        R"(if [ "$2" = -encoders ]; then printf 'Encoders:\n'
        printf ' V....D %s  Not libx264 itself\n' )" +
                            encoders + "; exit; fi\n" + script);
}

constexpr const char* writes_its_arguments =
    R"(cat >/dev/null; for out; do :; done; echo "$@" >"${out#file:}")";

TEST_F(Command, VideosDecodeToTheirFrames) {
    if (!has_program("ffmpeg")) GTEST_SKIP() << "no ffmpeg";
    const Words film{"animate", "--c", "-1", "--cycle", "--size", "128x96", "--frames", "8", "-o"};
    succeed(film + Words{"%d.png"});
    for (const std::string name : {"-a %20d.mp4", "a:b.WEBM", "a.gif"}) {
        succeed(film + Words{name});
        const std::string raw = Process({"ffmpeg", "-i", "file:" + name, "-fps_mode", "passthrough",
                                         "-f", "rawvideo", "-pix_fmt", "rgb24", "-"},
                                        folder.path())
                                    .wait()
                                    .out;
        ASSERT_EQ(raw.size(), 8 * 128 * 96 * 3) << name;
        const Picture third = read_png(folder / "2.png");
        double error = 0;
        for (std::size_t i = 0; i < third.bytes.size(); ++i)
            error += std::abs(third.bytes[i] -
                              static_cast<std::uint8_t>(raw[2 * third.bytes.size() + i]));
        EXPECT_LT(error / static_cast<double>(third.bytes.size()), 8) << name;
    }
}

TEST_F(Command, AMissingOrDyingFfmpegIsNamedAndTheOldVideoStays) {
    const Folder tools;
    write_text(folder / "a.mp4", "old");
    const Words film = small_film("a.mp4");
    expect_failure(run_juliascope(film, folder, {"PATH=" + tools.path().string()}), 1,
                   "ffmpeg, which is not installed");
    expect_failure(run_juliascope(film, folder,
                                  {fake_program(tools, "ffmpeg", "echo no encoder >&2; exit 3")}),
                   1, "status 3, so the video was not written. It said: 'no encoder'");
    expect_failure(run_juliascope(film, folder, {fake_program(tools, "ffmpeg", "kill -9 $$")}), 1,
                   "signal 9");
    expect_failure(run_juliascope(film, folder, {fake_program(tools, "ffmpeg", "cat >/dev/null")}),
                   1, "wrote nothing");
    const std::string full_disk = R"(cat >/dev/null; for out; do :; done; echo part >"${out#file:}"
        echo 'a warning' >&2; echo '[error] No space left on device' >&2)";
    expect_failure(run_juliascope(film, folder, {fake_ffmpeg(tools, full_disk)}), 1,
                   "No space left");
    EXPECT_EQ(folder.names(), Words{"a.mp4"});
    EXPECT_EQ(read_text(folder / "a.mp4"), "old");
}

TEST_F(Command, AVideoIsKeptIfFfmpegOnlyWarns) {
    const Folder tools;
    const std::string script = R"(echo 'libx.so: no version information available' >&2
        cat >/dev/null; for out; do :; done; echo video >"${out#file:}")";
    const Outcome outcome =
        run_juliascope(small_film("a.mp4"), folder, {fake_ffmpeg(tools, script)});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("no version information"));
    EXPECT_EQ(read_text(folder / "a.mp4"), "video\n");
}

TEST_F(Command, AnFfmpegThatLacksAnEncoderUsesAnotherOrNamesAnotherFormat) {
    const Folder tools;
    const auto film = [&](const char* name, const char* encoders, const char* script) {
        return run_juliascope(small_film(name), folder, {fake_ffmpeg(tools, script, encoders)});
    };
    EXPECT_EQ(film("a.mp4", "libopenh264 libx264", writes_its_arguments).status, 0);
    EXPECT_THAT(read_text(folder / "a.mp4"), HasSubstr("-c:v libx264 "));
    EXPECT_THAT(film("a.mp4", "libopenh264", writes_its_arguments).err,
                HasSubstr("encoded with libopenh264"));
    EXPECT_THAT(read_text(folder / "a.mp4"), HasSubstr("-c:v libopenh264 "));
    expect_failure(film("b.mp4", "libopenh264", "exit 1"), 1, "A .webm needs neither");
    expect_failure(film("b.mp4", "libx264rgb libvpx-vp9", ""), 1, "Write a .webm");
    expect_failure(film("b.webm", "libx264", ""), 1, "Write an .mp4");
    expect_failure(film("b.webm", "gif", ""), 1, "Write a .gif");
    EXPECT_EQ(folder.names(), Words{"a.mp4"});
}

TEST_F(Command, WhatFfmpegPrintsIsKeptWhereTmpdirSays) {
    const Folder tools;
    const std::string path = fake_ffmpeg(
        tools, R"(cat >/dev/null; for out; do :; done; readlink /proc/self/fd/2 >"${out#file:}")");
    const auto film = [&](const std::string& temporary) {
        return run_juliascope(small_film("a.mp4"), folder, {path, "TMPDIR=" + temporary});
    };
    EXPECT_EQ(film(tools.path()).status, 0);
    EXPECT_THAT(read_text(folder / "a.mp4"), testing::StartsWith(tools / "juliascope-"));
    // Not even root can make a file in /proc.
    for (const char* unusable : {"/proc", "/no such folder"})
        expect_failure(film(unusable), 1, "Set TMPDIR to a folder that you can write to.");
}

TEST_F(Command, VideosAndTheManualsFfmpegLineAreTaggedAlike) {
    if (!has_program("ffprobe")) GTEST_SKIP() << "no ffmpeg";
    for (const char* output : {"a.mp4", "a.webm", "dive/%05d.png"}) succeed(small_film(output));
    const std::string manual = read_text(source_file("docs/export.md"));
    const std::string rest = manual.substr(manual.find("\nffmpeg "));
    ASSERT_EQ(Process({"sh", "-c", rest.substr(0, rest.find("```"))}, folder.path()).wait().status,
              0);
    for (const char* name : {"a.mp4", "a.webm", "dive.mp4"}) {
        EXPECT_EQ(Process({"ffprobe", "-of", "csv=p=0", "-show_entries",
                           "stream=color_space,color_transfer,color_primaries,r_frame_rate", name},
                          folder.path())
                      .wait()
                      .out,
                  "bt709,iec61966-2-1,bt709,30/1\n")
            << name;
    }
}

TEST_F(Command, AVideoCarriesItsFilm) {
    if (!has_program("ffprobe")) GTEST_SKIP() << "no ffmpeg";
    // Its text has the characters that ffmpeg's file of metadata treats specially: = ; and #.
    const std::string text = read_text(sample("format-3/film.toml")) +
                             "layers = 'smooth palette=#000000,#ff8800; light'\n";
    write_text(folder / "film.toml", text);
    const Words film{"animate", "--backend", "cpu", "--frames", "3", "--film"};
    succeed(film + Words{"film.toml", "-o", "direct/%d.png"});
    for (const std::string name : {"a.mp4", "a.webm"}) {
        EXPECT_THAT(succeed(film + Words{"film.toml", "-o", name}).out,
                    testing::ContainsRegex("The slowest stage was [a-z]+, with [0-9]+%"));
        succeed(film + Words{name, "-o", "again/%d.png"});
        EXPECT_TRUE(read_text(folder / "again/1.png") == read_text(folder / "direct/1.png"));
    }
    Process({"ffmpeg", "-i", "a.mp4", "-map_metadata", "-1", "-c", "copy", "bare.mp4"},
            folder.path())
        .wait();
    expect_failure(run(film + Words{"bare.mp4", "-o", "b.mp4"}), 2, "carries no film");
    expect_failure(run(film + Words{"direct/1.png", "-o", "b.mp4"}), 2, "a scene, and no film");
}

TEST_F(Command, AFlagHoldsForTheWholeOfAFilm) {
    const auto write_film = [&](const std::string& name, const std::string& palette) {
        write_text(folder / name,
                   fmt::format("format = 3\n[[key]]\ntime = 0\nlayers = 'smooth {0}'\n"
                               "[[key]]\ntime = 1\nlayers = 'smooth {0}; stripe'\n",
                               palette));
    };
    write_film("own.toml", "palette=ink");
    write_film("other.toml", "");
    const Words film{"animate", "--size", "16x8", "--frames", "3", "-o", "-", "--film"};
    EXPECT_TRUE(succeed(film + Words{"other.toml", "--palette", "ink"}).out ==
                succeed(film + Words{"own.toml"}).out);
    expect_failure(run(film + Words{"own.toml", "--rotate", "45"}), 2, "from the film alone");
}

TEST_F(Command, ASoundtrackIsCutToTheFilmAndNeverShortensIt) {
    if (!has_program("ffprobe")) GTEST_SKIP() << "no ffmpeg";
    const auto said_by = [&](const std::string& command) {
        return Process(words_of(command), folder.path()).wait().out;
    };
    said_by("ffmpeg -f lavfi -i sine=duration=9 file:-long.wav");
    said_by("ffmpeg -f lavfi -i sine=duration=0.2 short.wav");
    for (const auto& [name, sound] : {std::pair{"a.mp4", "./-long.wav"}, {"a.webm", "short.wav"}}) {
        succeed(small_film(name) + Words{"--fps", "4", "--soundtrack", sound});
        const std::string probe = std::string("ffprobe -of csv=p=0 ") + name + " -show_entries ";
        EXPECT_EQ(said_by(probe + "stream=codec_type"), "audio\nvideo\n");
        EXPECT_NEAR(std::stod(said_by(probe + "format=duration")), 1, 0.1);
    }
    write_text(folder / "words.wav", "no sound");
    expect_failure(run(small_film("b.mp4") + Words{"--soundtrack", "words.wav"}), 2,
                   "no sound in it");
    expect_failure(run(small_film("b.mp4") + Words{"--soundtrack", "b.wav"}), 2, "no such file");
    expect_failure(run(small_film("b.gif") + Words{"--soundtrack", "short.wav"}), 2,
                   "only an .mp4");
}

TEST_F(Command, AHigherQualityMakesALargerVideo) {
    if (!has_program("ffmpeg")) GTEST_SKIP() << "no ffmpeg";
    for (const std::string format : {".mp4", ".webm"}) {
        succeed(small_film("low" + format) + Words{"--quality", "10"});
        succeed(small_film("high" + format) + Words{"--quality", "100"});
        EXPECT_GT(file_size(folder / ("high" + format)),
                  file_size(folder / ("low" + format)) + 300);
    }
}

TEST_F(Command, AHardwareEncoderIsUsedOnlyIfItsTrialWorks) {
    const Folder tools;
    const auto film = [&](const std::string& working) {
        const std::string script = R"(case "$*" in *lavfi*)" + working +
                                   "*) exit 0;; *lavfi*) exit 1;; esac\n" + writes_its_arguments;
        return run_juliascope(small_film("a.mp4") + Words{"--encoder", "hardware"}, folder,
                              {fake_ffmpeg(tools, script, "libx264 h264_nvenc h264_qsv")});
    };
    EXPECT_THAT(film("h264_qsv").out, HasSubstr("The encoder was h264_qsv."));
    EXPECT_THAT(read_text(folder / "a.mp4"), HasSubstr("-c:v h264_qsv "));
    expect_failure(film("h264_amf"), 1, "none of this ffmpeg's hardware encoders works");
}

}  // namespace
}  // namespace juliascope::test
