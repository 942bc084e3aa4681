// Mistakes that students make, each planted in a solution. A GPU and the simulator must both give
// the grade that is listed.
#include "tests/lab/lab_test.h"

namespace juliascope::test {
namespace {

struct Mistake {
    const char* name;
    const char* solution;
    const char* old;  // Its first occurrence is replaced.
    const char* replacement;
    const char* grade;
    const char* simulator_says;
};

constexpr const char* indices = "01_indices";
constexpr const char* sums = "02_vector_add";
constexpr const char* julia = "03_julia";
constexpr const char* stride = "04_grid_stride";
constexpr const char* atomics = "07_atomics";
constexpr const char* shared = "08_shared_memory";
constexpr const char* shuffles = "09_shuffles";
constexpr const char* edges = "10_sanitizer";
constexpr const char* groups = "11_cooperative_groups";
constexpr const char* transpose = "12_transpose";
constexpr const char* half = "13_half";

// None uses an address that a GPU has not mapped, since its driver is slow to recover from that.
// clang-format off
constexpr std::array mistakes{
    Mistake{"NoTestOfTheColumn", indices, "column < width && ", "", "wrong", "writes labels[23751]"},
    Mistake{"ColumnsSpillIntoTheNextRow", indices, "column < width && ", "", "wrong", "usually have a wrong index"},
    Mistake{"RowIsAtMostHeight", indices, "row < height", "row <= height", "wrong", "but labels has 23,751 entries"},
    Mistake{"GridDimForBlockDim", indices, "blockIdx.x * blockDim.x", "blockIdx.x * gridDim.x", "wrong", "never written"},
    Mistake{"BlockOf4096", indices, "block(16, 16)", "block(64, 64)", "wrong", "may have 1024 threads"},
    Mistake{"NoTestOfTheIndex", sums, "if (i < n) ", "", "wrong", "writes sum[5000]"},
    Mistake{"GridRoundedDown", sums, "(work.n + block - 1)", "work.n", "wrong", "Round its size up"},
    Mistake{"GridOfFixedSize", sums, "(work.n + block - 1) / block", "1024", "wrong", "on a long list"},
    Mistake{"GridAndBlockSwapped", sums, "(work.n + block - 1) / block, block", "block, (work.n + block - 1) / block", "wrong", "may have 1024 threads"},
    Mistake{"AddsToTheOutput", sums, "sum[i] = a[i] + b[i]", "sum[i] += a[i] + b[i]", "wrong", "should be"},
    Mistake{"MisalignedStore", sums, "sum[i] =", "*(float*)((char*)sum + i) =", "crashed", "writes a misaligned address"},
    Mistake{"FailedAssertion", sums, "if (i < n) ", "assert(i < n); ", "crashed", "fails the assertion 'i < n'"},
    Mistake{"NoLimit", julia, "count < view.max_iter && ", "", "timed out", "was still running"},
    Mistake{"OneStepTooMany", julia, "count < view", "count <= view", "wrong", "last to the limit"},
    Mistake{"TextbookStep", julia, "fma(x, x, fma(-y, y, view.c_re))", "x * x - y * y + view.c_re", "wrong", "Round in the same places"},
    Mistake{"UpsideDown", julia, "point_of(view, column, row)", "point_of(view, column, view.height - 1 - row)", "wrong", "upside down"},
    Mistake{"GridForSmallPictures", julia, "(work.width + block.x - 1) / block.x", "64", "wrong", "The grid does not cover"},
    Mistake{"StrideOfOneBlock", stride, "gridDim.x * blockDim.x", "blockDim.x * 1000", "wrong", "never written"},
    Mistake{"StrayDouble", "05_float_double", "fma(2 * x, y, c_im)", "fma(2.0 * x, double(y), double(c_im))", "wrong", ".f64 instructions"},
    Mistake{"TileOf16By2", "06_warp_tiles", "8;\nconstexpr unsigned tile_height = 4", "16;\nconstexpr unsigned tile_height = 2", "wrong", "16 by 2"},
    Mistake{"ExchangeForAdd", atomics, "atomicAdd(&bins[counts[i]], 1)", "atomicExch(&bins[counts[i]], bins[counts[i]] + 1)", "wrong", "That is a race"},
    Mistake{"BinPastTheEnd", atomics, "counts[i]]", "counts[i] + 1]", "wrong", "writes bins[256]"},
    Mistake{"SharedNotCleared", shared, "own[bin] = 0;", "{}", "wrong", "before any thread has written it"},
    Mistake{"SharedPlusPlus", shared, "atomicAdd(&own[counts[i]], 1)", "++own[counts[i]]", "wrong", "That is a race"},
    Mistake{"NoBarrierBeforeHandingIn", shared, "1);\n    __syncthreads();", "1);", "wrong", "no __syncthreads() stands between"},
    Mistake{"NoBarrierAfterClearing", shared, "__syncthreads();", "", "right", "no __syncthreads() stands between"},
    Mistake{"HandsInWithNoAtomic", shared, "atomicAdd(&bins[bin], own[bin])", "bins[bin] += own[bin]", "wrong", "blocks run in no fixed order"},
    Mistake{"DynamicSharedWithNoBytes", shared, "__shared__ unsigned own[bin_count]", "extern __shared__ unsigned own[]", "crashed", "but its block has 0 bytes"},
    Mistake{"BarrierInTheLoop", shared, "atomicAdd(&own[counts[i]], 1);", "{ atomicAdd(&own[counts[i]], 1); if (threadIdx.x < 64) __syncthreads(); }", "wrong", "reach this barrier"},
    Mistake{"SharedOneTooSmall", shared, "own[bin_count]", "own[bin_count - 1]", "right", "but its block has 1,020 bytes"},
    Mistake{"SharedHalfTheSize", shared, "own[bin_count]", "own[bin_count / 2]", "crashed", "but its block has 512 bytes"},
    Mistake{"TooMuchShared", shared, "256};", "256, 48 * 1024};", "crashed", "over 48 KiB"},
    Mistake{"FourShuffles", shuffles, "distance = 16", "distance = 8", "wrong", "Only the last is short"},
    Mistake{"ShuffleUp", shuffles, "__shfl_down_sync", "__shfl_up_sync", "wrong", "bin 255"},
    Mistake{"ShuffleInLaneZeroAlone", shuffles, "inside += __shfl", "if (threadIdx.x % 32 == 0) inside += __shfl", "timed out", "waits for ever for lane 1"},
    Mistake{"ShuffleInHalfAWarp", shuffles, "inside += __shfl_down_sync(0xffffffff", "if (threadIdx.x % 32 < 16) inside += __shfl_down_sync(0xffff", "wrong", "shuffles from lane 16"},
    Mistake{"MaskOfOneByte", shuffles, "0xffffffff", "0xff", "right", "its own mask leaves out"},
    Mistake{"EveryLaneAdds", shuffles, "if (threadIdx.x % 32 == 0) ", "", "wrong", "added twice"},
    Mistake{"ReadsPastTheEnd", edges, "if (i < n) tile", "tile", "right", "reads counts[50000]"},
    Mistake{"NoBarrier", edges, "__syncthreads();", "", "wrong", "That is a race"},
    Mistake{"ReturnsBeforeTheBarrier", edges, "__syncthreads();", "if (i >= n) return; __syncthreads();", "right", "only 80 of a block's 256 threads reach this barrier"},
    Mistake{"NoHalo", edges, "threadIdx.x == 0 &&", "threadIdx.x == 999 &&", "wrong", "uses word 256 of shared memory"},
    Mistake{"EveryThreadAddsItsTile", groups, "if (tile.thread_rank() == 0) ", "", "wrong", "too large"},
    Mistake{"BlockSumNotCleared", groups, "block_sum = 0;", "{}", "wrong", "before any thread has written it"},
    Mistake{"BlockSumWithNoAtomic", groups, "atomicAdd(&block_sum, sum)", "block_sum += sum", "wrong", "That is a race"},
    Mistake{"TileSyncForBlockSync", groups, "sum);\n    block.sync();", "sum);\n    tile.sync();", "wrong", "That is a race"},
    Mistake{"NoReduction", groups, "sum = cg::reduce(tile, sum, cg::plus<unsigned>());\n    if (tile.thread_rank() == 0)", "", "wrong", "no warp adds up"},
    Mistake{"NoPadding", transpose, "side + 1]", "side]", "wrong", "32-way bank conflicts"},
    Mistake{"TileNotTurned", transpose, "tile[threadIdx.x][x]", "tile[x][threadIdx.x]", "wrong", "goes to column * height + row"},
    Mistake{"WidthForHeight", transpose, "column * height", "column * width", "wrong", "writes transposed["},
    Mistake{"NoBarrierBetweenTheLoops", transpose, "__syncthreads();", "", "wrong", "That is a race"},
    Mistake{"HalfOperators", half, "__hfma(a, b, c)", "a * b + c", "wrong", "round only once"},
};
// clang-format on

// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest adds a parameter to a fixture in this way.
class TypicalMistake : public Lab, public testing::WithParamInterface<Mistake> {
protected:
    nlohmann::json result(Words flags) {
        const Mistake& mistake = GetParam();
        std::string source =
            read_text(source_file("course/solutions") / (std::string(mistake.solution) + ".cu"));
        source.replace(source.find(mistake.old), std::string_view(mistake.old).size(),
                       mistake.replacement);
        if (mistake.grade == std::string_view("timed out"))
            flags = flags + Words{"--time-limit", "0.2"};
        return nlohmann::json::parse(check(source, flags + Words{"--json"}).out);
    }
};

TEST_P(TypicalMistake, IsGradedAndExplainedByTheSimulator) {
    if (is_sanitized) GTEST_SKIP() << "the simulator is too slow in this build";
    const nlohmann::json simulated = result({"--simulate"});
    EXPECT_EQ(simulated["grade"].get<std::string>(), GetParam().grade)
        << simulated["problem"] << simulated["diagnostics"];
    EXPECT_THAT(
        simulated["problem"].dump() + simulated["hint"].dump() + simulated["findings"].dump(),
        HasSubstr(GetParam().simulator_says));
}

TEST_P(TypicalMistake, OnAGpuHasTheSameGrade) {
    if (!gpu_if_any()) GTEST_SKIP() << "no GPU";
    const nlohmann::json real = result({});
    EXPECT_EQ(real["simulated"], false);
    EXPECT_EQ(real["grade"].get<std::string>(), GetParam().grade) << real["problem"];
}

INSTANTIATE_TEST_SUITE_P(Lab, TypicalMistake, testing::ValuesIn(mistakes),
                         [](const auto& one) { return std::string(one.param.name); });

}  // namespace
}  // namespace juliascope::test
