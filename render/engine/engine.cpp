#include "render/engine/engine.h"

#include "render/base/error.h"
#include "render/cpu/cpu_device.h"
#include "render/cpu/machine.h"
#include "render/cpu/scalar_device.h"
#include "render/engine/engine_worker.h"

namespace juliascope {
namespace {

// Checks a list now, as a short job may never open its second GPU. One GPU is checked on opening.
void check_gpu_list(const std::vector<int>& gpus, const Hardware& hardware) {
    const int count = gpus.size() > 1 ? hardware.count_gpus() : 0;
    for (const int gpu : gpus) {
        if (count > 0) check_gpu_number(gpu, count);
    }
}

}  // namespace

Hardware this_machine() {
    return {Engine::open_cpu, Engine::open_gpu, gpu_count, gpu_start_ms()};
}

std::unique_ptr<Device> Engine::open_cpu(BackendChoice backend) {
    if (backend == BackendChoice::reference) return std::make_unique<ScalarDevice>();
    return std::make_unique<CpuDevice>();
}

Engine::Engine(ComputeSettings settings, Hardware hardware) {
    configure(std::move(settings), std::move(hardware));
}

Engine::~Engine() = default;

void Engine::configure(ComputeSettings settings, Hardware hardware) {
    const BackendChoice backend = settings.backend;
    if (!may_use_gpu(backend)) settings.devices.clear();
    check_gpu_list(settings.devices, hardware);
    settings_ = std::move(settings);
    hardware_ = std::move(hardware);
    worker_.reset();
    balancer_.emplace();
    log_.emplace();

    std::vector<Link> links;
    links.reserve(settings_.devices.size() + 2);
    for (const int gpu : settings_.devices) links.push_back(gpu_link(gpu));
    if (hardware_.open_interop && !links.empty()) {
        Link interop = links.front();
        interop.open = std::bind_front(hardware_.open_interop, *interop.gpu);
        interop.interop = true;
        links.insert(links.begin(), interop);
    }
    if (backend != BackendChoice::cuda)
        links.push_back({"the CPU", std::bind_front(hardware_.open_cpu, backend)});

    waiting_ = may_use_gpu(backend) && settings_.devices.empty();
    if (!waiting_) return chain_.reset(links);
    // Counting the GPUs takes half as long as starting one, so GPU 0 is tried without a count.
    chain_.reset(links, [this, next = 0]() mutable -> std::optional<Link> {
        if (next > 0 && next >= hardware_.count_gpus()) return std::nullopt;
        return gpu_link(next++);
    });
    expect(settings_.leaves_device_open() ? 0 : no_deadline);
}

Link Engine::gpu_link(int gpu) const {
    Link link{"--backend cuda", std::bind_front(hardware_.open_gpu, gpu), gpu};
    if (settings_.backend == BackendChoice::automatic) {
        link.races =
            std::make_shared<DoubleRaces>(std::bind_front(hardware_.open_cpu, BackendChoice::cpu),
                                          thread_count(settings_.threads));
    }
    return link;
}

Links Engine::gpus() const {
    Links links = chain_.working();
    std::erase_if(links, [](const auto& link) { return !link->gpu; });
    return links;
}

std::optional<double> Engine::gpu_wait_ms() const {
    if (!waiting_) return std::nullopt;
    const double whole_ms = hardware_.gpu_start_ms;
    // Some of the wait is always left: loading the kernels, and the first copies.
    return std::clamp(whole_ms - (clock_.elapsed_ms() - early_start_ms_), whole_ms / 8, whole_ms);
}

void Engine::start_cuda_early() {
    if (!waiting_ || early_start_ms_ < HUGE_VAL) return;
    early_start_ms_ = clock_.elapsed_ms();
    try {
        hardware_.open_gpu(0);
    } catch (const DeviceError&) {
        early_start_ms_ = -HUGE_VAL;  // It fails again as it joins, and the chain tells the user.
    }
}

bool Engine::expect(double ms) {
    const std::optional<double> wait_ms = gpu_wait_ms();
    return wait_ms && ms >= *wait_ms && waiting_.exchange(false) && chain_.add_gpu();
}

// One more GPU beside n saves 1/(n + 1) of the time that is left. The estimate of that time is
// rough, so the starts together may also cost no more than the work has taken so far.
void Engine::add_gpus_if_worth_it(double busy_ms, double left_ms) {
    for (auto n = static_cast<int>(gpus().size()); n > 0 && n < thread_count(settings_.threads);
         ++n) {
        if (std::min(busy_ms / n, left_ms / (n + 1)) < hardware_.gpu_start_ms || !chain_.add_gpu())
            return;
    }
}

int Engine::usable_gpus() const {
    const auto working = static_cast<int>(gpus().size());
    return working > 0 && settings_.devices.empty() ? hardware_.count_gpus() : working;
}

std::shared_ptr<const Link> Engine::book_gpu() {
    const Links links = gpus();
    if (links.empty()) return nullptr;
    return {balancer_->begin(links, clock_.elapsed_ms()),
            [this](const Link* gpu) { balancer_->finish(gpu, clock_.elapsed_ms()); }};
}

// A caller of compute() or render() makes many calls, so starting the GPU always pays.
EngineWorker& Engine::own_worker(const std::atomic<bool>* cancel) {
    throw_if_cancelled(cancel);
    expect(no_deadline);
    if (!worker_) worker_ = std::make_unique<EngineWorker>(*this, cancel);
    worker_->cancel_by(cancel);
    return *worker_;
}

Engine::Result Engine::compute(const Scene& scene, Size size, Channels channels,
                               const std::atomic<bool>* cancel, Place place) {
    EngineWorker& worker = own_worker(cancel);
    const Plan& plan = worker.plan(scene, size);
    const Channels all = plan.job.channels_for(channels);
    if (place == Place::cuda && size.area() <= max_job_pixels)
        return {worker.compute_in_place(plan.job, channels), plan};
    const std::size_t fitting =
        std::min(max_job_pixels, worker.memory_share().for_results() / all.bytes());
    if (size.area() <= fitting) return {worker.compute(plan.job, channels), plan};

    const Surface whole(size, all);
    const int rows = std::max(1, static_cast<int>(fitting) / size.width);
    for (int top = 0; top < size.height; top += rows) {
        const Size strip{size.width, std::min(rows, size.height - top)};
        const Surface& part = worker.compute(plan.job.part({0, top, strip}), channels);
        for (const Channel channel : all_channels) {
            if (all.has(channel))
                whole.memory()->write(whole.offset(channel, top),
                                      part.bytes_of_rows(channel, {0, strip.height}));
        }
    }
    return {whole, plan};
}

Engine::Result Engine::render(const Scene& scene, Size size, PixelFormat format,
                              const std::atomic<bool>* cancel, Place place) {
    EngineWorker& worker = own_worker(cancel);
    const Plan& plan = worker.plan(scene, size);
    const Painting painting = worker.painting(scene.colouring, format);
    if (place == Place::cuda) return {worker.paint_in_place(painting), plan};
    return {worker.paint(painting, {0, size.height}), plan};
}

}  // namespace juliascope
