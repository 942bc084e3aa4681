// What the simulator says about small kernels that are written in PTX, which needs no compiler.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "app/lab/cases.h"
#include "app/simulator/simulated_gpu.h"

namespace juliascope::test {
namespace {

using testing::HasSubstr;

// Each body has the thread's index in %r0, the array `data` in %rd0, and its own entry in %rd1.
class Simulation : public testing::Test {
protected:
    explicit Simulation(double limit_s = 0.025) : gpu("a.cu", limit_s) {}

    void run(const std::string& body, unsigned threads = 64, unsigned blocks = 1) {
        const std::string ptx = R"(.file 1 "/home/a.cu"
.entry k(.param .u64 data) {
.reg .b32 %r<9>; .reg .b64 %rd<9>; .reg .pred %p<3>; .shared .align 4 .b8 tile[8192];
ld.param.u64 %rd0, [data]; mov.u32 %r0, %tid.x; mad.wide.u32 %rd1, %r0, 4, %rd0;
.loc 1 7 1
)" + body + "}";
        const std::shared_ptr<void> memory = gpu.upload(data);
        void* address = memory.get();
        gpu.name_array(address, data.size(), "data");
        gpu.run(gpu.load(ptx, "k"), {{blocks, 1, 1}, {threads, 1, 1}},
                {static_cast<void*>(&address)});
        gpu.download(address, data);
    }

    std::string said(const std::string& body, unsigned threads = 64, unsigned blocks = 1) {
        const std::size_t before = gpu.findings().size();
        try {
            run(body, threads, blocks);
        } catch (const simulator::Crash& crash) {
            return "stopped at " + std::to_string(crash.line) + ": " + crash.what();
        }
        if (gpu.findings().size() == before) return "";
        return std::to_string(gpu.findings().at(before).line) + ": " +
               gpu.findings().at(before).message;
    }

    simulator::SimulatedGpu gpu;
    Words32 data = Words32(2048);
};

// The limit is 12,000 steps.
class BriefSimulation : public Simulation {
protected:
    BriefSimulation() : Simulation(2e-4) {}
};

TEST_F(Simulation, AStoreOutOfRangeNamesItsThreadAndTheStudentsLine) {
    EXPECT_EQ(
        said(".loc 2 90 3, function_name f, inlined_at 1 12 5\n st.global.u32 [%rd1+8000], 1;"),
        "12: thread 48 of block 0 writes data[2048], but data has 2,048 entries.");
    EXPECT_EQ(
        said("st.global.u32 [%rd1+-40000000], 1;"),
        "stopped at 7: thread 0 of block 0 writes data[-10000000], but data has 2,048 entries.");
    EXPECT_THAT(said("st.u32 [0], 1;"), HasSubstr("null"));
    EXPECT_THAT(said("ld.global.u32 %r1, [%rd1+2];"), HasSubstr("reads a misaligned address"));
    EXPECT_THAT(said("st.shared.u32 [tile+70000], 1;"),
                HasSubstr("stopped at 7: thread 0 of block 0 writes byte 70000"));
}

TEST_F(Simulation, ABarrierThatSomeThreadsMissIsNamed) {
    EXPECT_EQ(said("bar.sync 0;", 40), "");
    EXPECT_EQ(said("setp.lt.u32 %p0, %r0, 40; @%p0 bar.sync 0;"),
              "7: only 40 of a block's 64 threads reach this barrier. One that does not is thread "
              "40 of block 0.");
    EXPECT_THAT(said(".loc 1 8 1\n setp.lt.u32 %p0, %r0, 32; @%p0 bar.sync 0;\n.loc 1 9 1\n @!%p0 "
                     "bar.sync 0;"),
                HasSubstr("8: not all of a block's threads reach this barrier: thread 32 of block "
                          "0 waits at the one on line 9"));
}

TEST_F(BriefSimulation, WhatNeverEndsIsStoppedAtItsLine) {
    EXPECT_THAT(said("again: bra again;"), HasSubstr("stopped at 7: thread "));
    EXPECT_THAT(
        said("setp.lt.u32 %p0, %r0, 16; @%p0 bar.warp.sync -1;\n.loc 1 9 1\n bar.sync 0;"),
        HasSubstr(
            "waits for ever for lane 16 of its warp, which is in its mask but waits on line 9"));
}

TEST_F(BriefSimulation, BlocksThatKeepEndingGetTenTimesTheLimit) {
    EXPECT_EQ(said("add.u32 %r1, %r0, 1;", 1, 13'000), "");
    EXPECT_THROW(run("add.u32 %r1, %r0, 1;", 1, 130'000), simulator::TooSlow);
}

TEST_F(Simulation, BlocksThatWaitForLaterOnesAreNotStuck) {
    EXPECT_EQ(
        said(
            "red.global.add.u32 [%rd0], 1;"
            "again: ld.volatile.global.u32 %r1, [%rd0]; setp.lt.u32 %p0, %r1, 256; @%p0 bra again;",
            32, 8),
        "");
}

TEST_F(Simulation, ALoopOfCompareAndSwapIsNoRaceButAVolatileSumIs) {
    EXPECT_EQ(said("ld.global.u32 %r1, [%rd0]; again: add.u32 %r2, %r1, 1;"
                   "atom.global.cas.b32 %r3, [%rd0], %r1, %r2; setp.ne.u32 %p0, %r3, %r1; mov.u32 "
                   "%r1, %r3; @%p0 bra again;"),
              "");
    EXPECT_EQ(data[0], 64);
    EXPECT_THAT(said("ld.volatile.global.u32 %r1, [%rd0]; add.u32 %r1, %r1, %r0; "
                     "st.volatile.global.u32 [%rd0], %r1;"),
                HasSubstr("That is a race"));
}

TEST_F(Simulation, OnlyUnorderedUsesOfTheSameBytesAreARace) {
    const std::string own = "shl.b32 %r1, %r0, 2; st.shared.u32 [%r1], %r0;";
    const std::string other = "xor.b32 %r1, %r1, 128; ld.shared.u32 %r2, [%r1];";
    EXPECT_EQ(said(own + "bar.sync 0;" + other), "");
    EXPECT_EQ(said("atom.global.add.u32 %r1, [%rd0], 1;", 64, 5), "");
    EXPECT_EQ(data[0], 320);
    EXPECT_EQ(said("shr.u32 %r1, %r0, 5; st.shared.u8 [%r1], %r1;"), "");
    EXPECT_FALSE(gpu.has_seen_race());
    EXPECT_THAT(said("mov.u32 %r1, %ctaid.x; st.global.u32 [%rd1], %r1;", 64, 2),
                HasSubstr("blocks run in no fixed order"));
    run(".loc 1 8 1\n" + own + other);
    EXPECT_THAT(gpu.findings().back().message, HasSubstr("no __syncthreads() stands between them"));
}

TEST_F(Simulation, TwoStoresToOneGlobalElementSuggestAWrongIndexAndNoBarrier) {
    const std::string one_store = said("st.global.u32 [%rd0], %r0;");
    EXPECT_THAT(one_store, HasSubstr("usually have a wrong index"));
    EXPECT_THAT(one_store, testing::Not(HasSubstr("__syncthreads")));

    const std::string in_shared = said(".loc 1 8 1\n st.shared.u32 [tile], %r0;");
    EXPECT_THAT(in_shared, HasSubstr("That is a race"));
    EXPECT_THAT(in_shared, testing::Not(HasSubstr("wrong index")));
}

TEST_F(Simulation, LanesAtWorkCoalescingAndBankConflictsAreMeasured) {
    run("setp.ge.u32 %p0, %r0, 8; @%p0 bra end; mov.u32 %r1, 0;"
        "again: add.u32 %r1, %r1, 1; setp.lt.u32 %p1, %r1, 10000; @%p1 bra again; end: ret;",
        32);
    EXPECT_NEAR(gpu.last_launch().lane_use, 0.25, 0.001);
    for (const int stride : {1, 2, 8, 32, 33}) {
        run(fmt::format("mad.wide.u32 %rd2, %r0, {0}, %rd0; st.global.u32 [%rd2], 1;"
                        "mul.lo.u32 %r1, %r0, {0}; st.shared.u32 [%r1], 1;",
                        4 * stride),
            32);
        EXPECT_DOUBLE_EQ(gpu.last_launch().traffic.coalescing, 1.0 / std::min(stride, 8));
        EXPECT_EQ(gpu.last_launch().traffic.bank_ways, stride == 33 ? 1 : stride);
    }
}

TEST_F(Simulation, AnUnknownInstructionMattersOnlyIfItIsReached) {
    EXPECT_EQ(said("ret; wmma.load.a.sync.aligned.row.m16n16k16.f16 {%r1, %r2}, [%rd0];"), "");
    EXPECT_THROW(run("movmatrix.sync.aligned.m8n8.trans.b16 %r1, %r0;"), simulator::Unsupported);
}

}  // namespace
}  // namespace juliascope::test
