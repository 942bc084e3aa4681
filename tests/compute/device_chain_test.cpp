// The one fall-back chain, with stand-ins for its devices.
#include "render/engine/device_chain.h"

#include <gmock/gmock.h>

#include "tests/support/fake_gpu.h"

namespace juliascope::test {
namespace {

using testing::ElementsAre;
using testing::StrEq;
using testing::ThrowsMessage;

class Named final : public FakeGpu<> {
public:
    explicit Named(std::string name) : name_(std::move(name)) {}
    [[nodiscard]] std::string describe(const ComputeSettings& /*settings*/) const override {
        return name_;
    }
    [[nodiscard]] std::string why_declines(const Job& job) const override {
        return name_ == "picky" && job.max_iter == 7 ? "not seven." : "";
    }

private:
    std::string name_;
};

class Chain : public testing::Test {
protected:
    Link link(const std::string& name) {
        return {name, [this, name] {
                    opened.push_back(name);
                    if (name == "absent") throw DeviceError("there is none.");
                    return std::make_unique<Named>(name);
                }};
    }

    // Which device does some work that fails on the one called `broken`.
    static std::string worker(ChainedDevice& user, const std::string& broken = "") {
        return user.run([&] {
            const Device& device = *user.get();
            if (device.describe({}) == broken) throw DeviceError(broken + " broke.");
            return device.describe({});
        });
    }

    std::vector<std::string> opened;
    int losses = 0;
    DeviceChain chain;
    ChainedDevice first{chain, [this] { ++losses; }};
    ChainedDevice second{chain};
};

TEST_F(Chain, OpensOnlyTheBestThatWorksAndKeepsIt) {
    chain.reset({link("absent"), link("good"), link("spare")});
    EXPECT_EQ(worker(first), "good");
    losses = 0;
    EXPECT_EQ(worker(first), "good");
    EXPECT_EQ(losses, 0);
    EXPECT_EQ(worker(second), "good");
    EXPECT_THAT(opened, ElementsAre("absent", "good", "good"));
    EXPECT_EQ(chain.failures().back().cause, "there is none.");
}

TEST_F(Chain, AFailureRepeatsTheWorkOnTheNextDeviceAndMovesEveryUser) {
    chain.reset({link("gpu"), link("cpu")});
    EXPECT_EQ(worker(second), "gpu");
    EXPECT_EQ(worker(first, "gpu"), "cpu");
    EXPECT_EQ(losses, 1);
    EXPECT_EQ(worker(second), "cpu");
    EXPECT_EQ(chain.failures().back().cause, "gpu broke.");
}

TEST_F(Chain, TwoUsersWhoMeetOneFailureStepDownOnce) {
    chain.reset({link("interop"), link("copy"), link("cpu")});
    const auto best = chain.working().front();
    chain.fail(*best, DeviceError("the first."));
    chain.fail(*best, DeviceError("the second."));
    EXPECT_EQ(worker(first), "copy");
    EXPECT_EQ(chain.failures().back().cause, "the first.");
}

TEST_F(Chain, TheLastFailureIsAnErrorWithItsCauseUntilAReset) {
    chain.reset({link("gpu")});
    EXPECT_THAT([&] { worker(first, "gpu"); },
                ThrowsMessage<std::runtime_error>(StrEq("cannot use gpu: gpu broke.")));
    EXPECT_TRUE(chain.exhausted());
    chain.reset({link("cpu")});
    EXPECT_EQ(worker(first), "cpu");
    EXPECT_TRUE(chain.failures().empty());
}

TEST_F(Chain, AnErrorThatIsNotTheDevicesIsNoReasonToStepDown) {
    chain.reset({link("gpu"), link("cpu")});
    EXPECT_THROW(first.run([] { throw std::bad_alloc(); }), std::bad_alloc);
    EXPECT_EQ(worker(first), "gpu");
}

TEST_F(Chain, ADeclinedJobGoesToTheNextDeviceAndTheNextJobToTheFirstAgain) {
    const auto taker = [&](std::uint32_t max_iter) {
        Offer offer;
        offer.job.max_iter = max_iter;
        return first.run([&] { return first.offer(offer).describe({}); });
    };
    chain.reset({link("picky"), link("cpu")});
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(taker(7), "cpu");
        EXPECT_EQ(first.declined(), "not seven.");
        EXPECT_EQ(taker(8), "picky");
        EXPECT_EQ(first.declined(), "");
    }
    EXPECT_THAT(opened, ElementsAre("picky", "cpu"));

    chain.reset({link("picky")});
    EXPECT_THAT([&] { taker(7); },
                ThrowsMessage<std::runtime_error>(StrEq("cannot use picky: not seven.")));
    EXPECT_EQ(taker(8), "picky");
}

}  // namespace
}  // namespace juliascope::test
