// How the workers on one GPU share its budget.
#include "render/compute/memory_budget.h"

#include <gtest/gtest.h>

#include "render/base/error.h"

namespace juliascope::test {
namespace {

TEST(MemoryBudget, AllWhoWorkAtOnceStayWithinItAndWithinWhatIsFree) {
    const std::atomic<bool> no_waiting{true};
    for (const std::size_t free_mib : {100, 500, 4000, 80'000}) {
        for (const int workers : {2, 16, 32, 1024}) {
            for (const std::size_t orbit_mib : {0, 3, 40}) {
                MemoryBudget budget(free_mib * mebibyte);
                std::vector<std::shared_ptr<void>> turns;
                std::size_t held = 0;
                try {
                    for (int worker = 0; worker < workers; ++worker) {
                        turns.push_back(
                            budget.take_turn(workers, orbit_mib * mebibyte, Progress(&no_waiting)));
                        held +=
                            budget.share(workers).bytes + (turns.back() ? orbit_mib * mebibyte : 0);
                    }
                } catch (const Cancelled&) {
                    EXPECT_GT(held, 0) << "the first never waits";
                }
                EXPECT_LE(held, std::min(MemoryBudget::most_bytes, free_mib * mebibyte))
                    << free_mib << " MiB, " << workers << " workers, orbits of " << orbit_mib;
            }
        }
    }
}

TEST(MemoryBudget, ThoseWhoJoinShareItUntilTheyLeave) {
    MemoryBudget budget(SIZE_MAX);
    const std::shared_ptr<void> first = budget.join();
    const std::size_t alone = budget.share(1).bytes;
    std::shared_ptr<void> second = budget.join();
    EXPECT_EQ(budget.share(1).bytes, alone / 2);
    second.reset();
    EXPECT_EQ(budget.share(1).bytes, alone);
}

TEST(MemoryBudget, ATurnThatEndsMakesRoomForTheNext) {
    MemoryBudget budget(SIZE_MAX);
    const std::atomic<bool> no_waiting{true};
    const auto take = [&] { return budget.take_turn(16, 200 * mebibyte, Progress(&no_waiting)); };
    std::shared_ptr<void> turn = take();
    EXPECT_THROW(static_cast<void>(take()), Cancelled);
    turn.reset();
    EXPECT_TRUE(take());
}

TEST(MemoryBudget, IsHalvedOnceWhenManyRunOutTogetherAndHasAFloor) {
    MemoryBudget budget(SIZE_MAX);
    for (int worker = 0; worker < 3; ++worker) EXPECT_TRUE(budget.shrink(MemoryBudget::most_bytes));
    EXPECT_EQ(budget.share(1).budget, MemoryBudget::most_bytes / 2);
    int halvings = 0;
    while (budget.shrink(budget.share(1).budget)) ASSERT_LT(++halvings, 10);
    EXPECT_EQ(budget.share(1).budget, MemoryBudget::least_share);
}

}  // namespace
}  // namespace juliascope::test
