#include "render/io/export.h"

#include <algorithm>
#include <future>

#include "render/core/count_buffer.h"
#include "render/cpu/machine.h"
#include "render/cpu/paint.h"

namespace juliascope {
namespace {

class Exporter {
public:
    Exporter(const Scene& scene, Backend& backend, const ComputeSettings& settings, ImageFile& file,
             const ExportControl& control)
        : scene_(scene),
          backend_(backend),
          settings_(settings),
          file_(file),
          control_(control),
          samples_(file.holds_counts() ? 1 : scene.samples),
          painter_(scene.colouring, scene.max_iter, thread_count(settings.threads)) {}

    std::optional<ExportResult> run() {
        const Size size = file_.size();
        const Size fine{size.width * samples_, size.height * samples_};
        result_.precision = choose_precision(scene_, fine);
        const Job whole = make_job(scene_, fine, result_.precision.precision, settings_.shortcuts);

        // Sums of light take more room than counts, so antialiased strips are lower.
        const std::size_t pixels = control_.strip_pixels / (samples_ > 1 ? 8 : 1);
        const int strip_rows =
            std::max(1, static_cast<int>(pixels / static_cast<std::size_t>(size.width)));
        for (int top = 0; top < size.height; top += strip_rows) {
            const Rect strip{0, top, {size.width, std::min(strip_rows, size.height - top)}};
            if (!(samples_ > 1 ? write_averaged(whole, strip) : write_plain(whole.part(strip)))) {
                return std::nullopt;
            }
        }
        file_.commit();
        return result_;
    }

private:
    bool write_plain(const Job& job) {
        if (!compute(job)) return false;
        if (file_.holds_counts()) {
            file_.append(counts_.counts());
        } else {
            painter_.paint(counts_, [&](std::span<const Rgb> colours) { file_.append(colours); });
        }
        return true;
    }

    bool write_averaged(const Job& whole, Rect strip) {
        LightSum sum(strip.size);
        for (int sample = 0; sample < samples_ * samples_; ++sample) {
            if (!compute(whole.one_sample(samples_, sample).part(strip))) return false;
            painter_.paint(counts_, [&](std::span<const Rgb> colours) { sum.add(colours); });
        }
        file_.append(sum.mean());
        return true;
    }

    bool compute(const Job& job) {
        counts_.reshape(job.size(), !file_.holds_counts() && scene_.colouring.needs_fractions());
        Progress progress(control_.cancel);
        const auto render = [&] {
            return backend_.render(job, settings_, counts_.pixels(), progress);
        };
        if (control_.on_progress) {
            auto running = std::async(std::launch::async, render);
            do {
                const FinishedRows rows = progress.rows;
                const double total = static_cast<double>(file_.size().height) * samples_ * samples_;
                control_.on_progress((rows_done_ + rows.top + rows.bottom) / total);
            } while (running.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready);
            result_.compute_ms += running.get().compute_ms;
        } else {
            result_.compute_ms += render().compute_ms;
        }
        rows_done_ += job.size().height;
        return !progress.cancelled();
    }

    const Scene& scene_;
    Backend& backend_;
    const ComputeSettings& settings_;
    ImageFile& file_;
    const ExportControl& control_;
    int samples_;
    CpuPainter painter_;
    CountBuffer counts_;
    int rows_done_ = 0;
    ExportResult result_;
};

}  // namespace

std::optional<ExportResult> export_image(const Scene& scene, Backend& backend,
                                         const ComputeSettings& settings, ImageFile& file,
                                         const ExportControl& control) {
    return Exporter(scene, backend, settings, file, control).run();
}

}  // namespace juliascope
