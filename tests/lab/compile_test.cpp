// What a student is told when a file does not compile, and what they can read when it does.
#include "app/lab/listing.h"
#include "app/lab/toolkit_folders.h"
#include "app/state/user_folders.h"
#include "render/base/text.h"
#include "tests/lab/lab_test.h"

namespace juliascope::test {
namespace {

TEST_F(Lab, AnErrorNamesItsLineOrWhatIsMissing) {
    for (const auto& [source, complaint] : std::vector<std::pair<std::string, std::string>>{
             {julia_kernel("++count", "++cont"), "a.cu:15:11: error: identifier \"cont\""},
             {julia_kernel("JuliaView", "JuliaVew"), "error: identifier \"JuliaVew\""},
             {julia_kernel("z.x + z.x", "2.0 * z.x"), "a.cu:13:24: error: fma needs three floats"},
             {julia_kernel("void julia", "void mine"), "must define: template <typename Real>"},
             {julia_kernel("unsigned* counts", "float* counts"), "unsigned* counts)"},
             {julia_kernel("Launch launch", "Launch go"), "Launch launch(Work work)"},
             {julia_kernel("block};\n}", "block};"), "a.cu:23: error: the file ends"},
             {julia_kernel() + "int main() {}\n", "a.cu:25:5: error: the lab compiles only GPU"},
             {"#include <vector>\n",
              "a.cu:1:18: error: cannot open source file \"vector\". The lab"},
             {julia_kernel("#include \"lab.cuh\"", ""), "a.cu: error: the file needs this line"},
             {"// Exercise: nope\n", "there is no exercise 'nope'"},
             {std::string("\x7f"
                          "ELF\0\0",
                          6),
              "this is not text"}}) {
        const Outcome outcome = check(source);
        EXPECT_EQ(outcome.status, 2) << complaint;
        EXPECT_THAT(outcome.err, HasSubstr(complaint));
        EXPECT_EQ(outcome.out, "Does not compile.\n");
    }
}

TEST_F(Lab, TheHeaderIsNotAskedForWhenItCameByAnotherWay) {
    write_text(folder / "mine.h", "#include \"lab.cuh\"\n");
    for (const char* header : {"<lab.cuh>", "\"mine.h\""}) {
        const Outcome outcome = check(julia_kernel("\"lab.cuh\"", header) + "wrong;\n");
        EXPECT_THAT(outcome.err, testing::StartsWith("a.cu:25:")) << header;
    }
}

TEST_F(Lab, AGpuThatIsAskedForByItsNumberIsNeverSimulated) {
    write_text(folder / "a.cu", julia_kernel("unsigned count", "int idle;\nunsigned count"));
    const Outcome outcome = run_without_gpu({"lab", "check", "a.cu", "--json", "--device", "0"});
    EXPECT_EQ(outcome.status, 1);
    const nlohmann::json result = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(result["grade"], "not run");
    EXPECT_THAT(result["problem"].get<std::string>(), HasSubstr("no GPU"));
    EXPECT_EQ(result["diagnostics"][0]["kind"], "warning");
    EXPECT_EQ(result["diagnostics"][0]["line"], 10);
    EXPECT_EQ(result["source"], read_text(folder / "a.cu"));

    write_text(folder / "a.json", outcome.out);
    EXPECT_THAT(run_without_gpu({"lab", "check", "a.json", "--device", "0"}).err,
                HasSubstr("a.json:10:9: warning"));
    write_text(folder / "a.json", "{");
    expect_failure(run({"lab", "check", "a.json"}), 2, "is not what");
}

TEST_F(Lab, ThePtxIsTheKernelsOwnWithItsLinesInThePrecisionAskedFor) {
    const std::string in_float = ptx(julia_kernel()).out;
    EXPECT_THAT(in_float, HasSubstr(".target sm_80"));
    EXPECT_THAT(in_float, testing::ContainsRegex("// 13: const Real y = [^\n]*\n\tadd.rn.f32"));
    EXPECT_THAT(in_float, testing::Not(testing::ContainsRegex("f64|juliascope_launch|\\.loc")));
    EXPECT_THAT(ptx(julia_kernel(), {"--precision", "double"}).out, HasSubstr("fma.rn.f64"));
}

TEST_F(Lab, AFileCompilesAsEditorsSaveItUnderAnyNameAndWithItsOwnHeaders) {
    std::string text =
        "\xef\xbb\xbf#include <cmath>\r\n#include <stdint.h>\r\n#include \"mine.cuh\"\r\n";
    for (const char c : julia_kernel("256", "size") + "// caf\xe9")
        text += c == '\n' ? "\r\n" : std::string(1, c);
    const std::string name = "Übung (1)/a \"b\" (2): é.cu";
    write_text(folder / name, text);
    write_text(folder / "Übung (1)/mine.cuh", "constexpr std::uint32_t size = 128;\n");
    write_text(folder / "mine.cuh", "#error This one is only in the working folder.\n");
    EXPECT_THAT(succeed({"lab", "ptx", name}).out, HasSubstr("// 16: const Real y"));

    write_text(folder / "Übung (1)/mine.cuh", "\nnonsense;\n");
    EXPECT_THAT(run({"lab", "ptx", name}).err, HasSubstr("mine.cuh, line 2: "));
}

TEST_F(Lab, CudasOwnHeadersAndTheStandardOnesGoTogetherInEitherOrder) {
    const std::string standard = "#include <cmath>\n#include <cstdint>\n";
    const std::string cuda =
        "#include <cuComplex.h>\n#include <cuda/std/complex>\n#include <cuda_fp16.h>\n"
        "#include <cooperative_groups.h>\n";
    for (const std::string& includes : {standard + cuda, cuda + standard}) {
        const Outcome outcome = ptx(includes + julia_kernel());
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.err, "");
    }
}

TEST_F(Lab, TheSassComesFromNvdisasm) {
    const Folder tools;
    const std::string path =
        fake_program(tools, "nvdisasm", R"(head -c 4 "$2" | grep -q ELF || exit 1
printf '//----- .text.juliascope_launch\n /*0000*/ NOP ;\n//----- .text.julia\n /*0000*/ FFMA R0 ;\n')");
    write_text(folder / "a.cu", julia_kernel());
    const Outcome outcome = run_juliascope({"lab", "ptx", "--sass", "a.cu"}, folder, {path});
    EXPECT_THAT(outcome.out, HasSubstr("FFMA")) << outcome.err;
    EXPECT_THAT(outcome.out, testing::Not(HasSubstr("/*0000*/ NOP")));
}

TEST(Nvdisasm, ACardThatCuda13HasDroppedIsSentToCuda12AndThatIsThenFound) {
    const Folder home;
    use_as_home(home);
    EXPECT_THAT(how_to_get_nvdisasm(75), HasSubstr("pip install"));
    EXPECT_THAT(how_to_get_nvdisasm(61), HasSubstr("conda-forge cuda-nvdisasm=12.9"));
    const Words advice = words_of(how_to_get_nvdisasm(61));
    const std::filesystem::path prefix = *std::next(std::ranges::find(advice, "--prefix"));
    write_text(prefix / "bin/nvdisasm", "");
    EXPECT_THAT(toolkit_folders(), testing::Contains(prefix / "bin"));
}

TEST(Nvrtc, ItIsLookedForWhereEachWheelPutsIt) {
    const Folder home;
    use_as_home(home);
    for (const char* below : {"nvidia/cuda_nvrtc/lib", "nvidia/cuda_nvrtc/bin", "nvidia/cu13/lib",
                              "nvidia/cu13/bin/x86_64"}) {
        write_text(data_path("nvrtc") / below / "library", "");
        EXPECT_THAT(toolkit_folders(), testing::Contains(data_path("nvrtc") / below));
    }
}

TEST(Nvrtc, ItsHeadersAreFoundWhereEachWheelPutsThem) {
    const Folder site;
    for (const char* file : {"cuda_nvrtc/lib/libnvrtc.so.12", "cuda_runtime/include/cuda_fp16.h",
                             "cuda_cccl/include/cuda/std/complex", "include/other.h"})
        write_text(site / file, "");
    const std::filesystem::path root = canonical(site.path());
    EXPECT_THAT(header_folders(site / "cuda_nvrtc/lib/libnvrtc.so.12"),
                testing::ElementsAre(root / "cuda_runtime/include", root / "cuda_cccl/include"));
}

TEST_F(Command, NoNameOrFileCanSteerTheTerminalThroughTheLabOrFind) {
    const std::string name = "a\x1b[2J\xc2\x9b";
    write_text(folder / (name + ".cu"), julia_kernel());
    const Words nowhere{"JULIASCOPE_NVRTC=" + name};
    for (const Words& arguments : std::vector<Words>{{"lab", "start", name},
                                                     {"lab", name},
                                                     {"lab", "check", name + "/none.cu"},
                                                     {"lab", "check", "--json=" + name},
                                                     {"lab", "ptx", name + ".cu"},
                                                     {"lab", "ptx", "--arch", name},
                                                     {"find", "--near", name},
                                                     {"find", "--" + name},
                                                     {"info"}}) {
        const Outcome outcome = run_juliascope(arguments, folder, nowhere);
        EXPECT_THAT(outcome.out + outcome.err,
                    testing::Not(testing::ContainsRegex("\x1b|\xc2\x9b")))
            << testing::PrintToString(arguments);
    }
    EXPECT_EQ(ptx_listing("\tmov.u32 \t%r1, 0; // " + name, "a.cu", ""),
              "\tmov.u32 \t%r1, 0; // a?[2J?\n");
}

TEST_F(Command, TheLabSaysWhatItLacks) {
    write_text(folder / "a.cu", julia_kernel());
    const Words nowhere{"JULIASCOPE_NVRTC=" + folder.path().string()};
    for (const char* command : {"ptx", "check"})
        expect_failure(run_juliascope({"lab", command, "a.cu"}, folder, nowhere), 1, "NVRTC");
    EXPECT_THAT(run_juliascope({"info"}, folder, nowhere).out,
                testing::ContainsRegex("NVRTC +none"));
    expect_failure(run({"lab", "check", "b.cu"}), 2, "'b.cu'");
    expect_failure(run({"lab", "check"}), 2, "FILE");
    expect_failure(run({"lab", "run", "a.cu"}), 2, "'run'");
    expect_failure(run({"a.cu"}), 2, "was not run");
}

}  // namespace
}  // namespace juliascope::test
