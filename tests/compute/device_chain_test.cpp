// The one fall-back chain, with stand-ins for its devices.
#include "render/compute/device_chain.h"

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

private:
    std::string name_;
};

class Chain : public testing::Test {
protected:
    DeviceChain::Link link(const std::string& name, double start_ms = 0) {
        return {name,
                [this, name] {
                    opened.push_back(name);
                    if (name == "absent") throw DeviceError("there is none.");
                    return std::make_unique<Named>(name);
                },
                start_ms};
    }

    // Which device does some work that fails on the one called `broken`.
    static std::string worker(ChainedDevice& user, const std::string& broken = "") {
        return user.run([&](Device& device) {
            if (device.describe({}) == broken) throw DeviceError(broken + " broke.");
            return device.describe({});
        });
    }

    std::vector<std::string> opened;
    int changes = 0;
    DeviceChain chain;
    ChainedDevice first{chain, [this](Device& /*device*/) { ++changes; }};
    ChainedDevice second{chain, [](Device& /*device*/) {}};
};

TEST_F(Chain, OpensOnlyTheBestThatWorksAndKeepsIt) {
    chain.reset({link("absent"), link("good"), link("spare")});
    EXPECT_EQ(worker(first), "good");
    EXPECT_EQ(worker(first), "good");
    EXPECT_EQ(worker(second), "good");
    EXPECT_THAT(opened, ElementsAre("absent", "good", "good"));
    EXPECT_EQ(changes, 1);
    EXPECT_EQ(chain.state().cause, "there is none.");
}

TEST_F(Chain, AFailureRepeatsTheWorkOnTheNextDeviceAndMovesEveryUser) {
    chain.reset({link("gpu"), link("cpu")});
    EXPECT_EQ(worker(second), "gpu");
    EXPECT_EQ(worker(first, "gpu"), "cpu");
    EXPECT_EQ(changes, 2);
    EXPECT_EQ(worker(second), "cpu");
    EXPECT_EQ(chain.state().cause, "gpu broke.");
}

TEST_F(Chain, TwoUsersWhoMeetOneFailureStepDownOnce) {
    chain.reset({link("interop"), link("copy"), link("cpu")});
    const int generation = chain.state().generation;
    chain.step_down(generation, DeviceError("the first."));
    chain.step_down(generation, DeviceError("the second."));
    EXPECT_EQ(worker(first), "copy");
    EXPECT_EQ(chain.state().cause, "the first.");
}

TEST_F(Chain, TheLastFailureIsAnErrorWithItsCauseUntilAReset) {
    chain.reset({link("gpu")});
    EXPECT_THAT([&] { worker(first, "gpu"); },
                ThrowsMessage<std::runtime_error>(StrEq("cannot use gpu: gpu broke.")));
    EXPECT_TRUE(chain.exhausted());
    chain.reset({link("cpu")});
    EXPECT_EQ(worker(first), "cpu");
    EXPECT_EQ(chain.state().cause, "");
}

TEST_F(Chain, AnErrorThatIsNotTheDevicesIsNoReasonToStepDown) {
    chain.reset({link("gpu"), link("cpu")});
    EXPECT_THROW(first.run([](Device& /*device*/) { throw std::bad_alloc(); }), std::bad_alloc);
    EXPECT_EQ(worker(first), "gpu");
}

TEST_F(Chain, ASlowStarterWaitsUntilTheWorkIsWorthItAndIsNotTriedAgainOnceItFails) {
    chain.reset({link("gpu", 300), link("cpu")});
    chain.expect(299);
    EXPECT_EQ(worker(first), "cpu");
    EXPECT_EQ(chain.state().waiting_ms, 300);
    chain.expect(301);
    chain.expect(5);
    EXPECT_EQ(worker(first), "gpu");
    EXPECT_EQ(worker(first, "gpu"), "cpu");
    chain.expect(1e9);
    EXPECT_EQ(worker(first), "cpu");
    EXPECT_EQ(chain.state().waiting_ms, std::nullopt);
}

}  // namespace
}  // namespace juliascope::test
