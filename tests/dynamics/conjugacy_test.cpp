// Random rational maps, each respelt, shifted and scaled, against a calculation of the test's own.
#include <fmt/format.h>

#include <cstdlib>

#include "render/numbers/big_point.h"
#include "render/plan/comparison.h"
#include "tests/support/basins.h"
#include "tests/support/formulas.h"

namespace juliascope::test {
namespace {

// From the constant term up.
using Terms = std::vector<Wide>;

Wide value_at(const Terms& terms, Wide z) {
    Wide sum = 0;
    for (std::size_t i = terms.size(); i-- > 0;) sum = sum * z + terms[i];
    return sum;
}

Terms slope_of(const Terms& terms) {
    Terms slope;
    for (std::size_t i = 1; i < terms.size(); ++i)
        slope.push_back(terms[i] * static_cast<long double>(i));
    return slope;
}

// a·b - c·d.
Terms cross(const Terms& a, const Terms& b, const Terms& c, const Terms& d) {
    Terms result(std::max(a.size() + b.size(), c.size() + d.size()));
    for (std::size_t i = 0; i < a.size(); ++i) {
        for (std::size_t j = 0; j < b.size(); ++j) result[i + j] += a[i] * b[j];
    }
    for (std::size_t i = 0; i < c.size(); ++i) {
        for (std::size_t j = 0; j < d.size(); ++j) result[i + j] -= c[i] * d[j];
    }
    while (!result.empty() && std::abs(result.back()) < 1e-15L) result.pop_back();
    return result;
}

// By Newton's method, dividing each root out as it is found.
std::vector<Wide> roots_of(Terms terms) {
    std::vector<Wide> roots;
    while (terms.size() > 1) {
        const Terms slope = slope_of(terms);
        Wide z(0.3L, 0.7L);
        Wide move = 1;
        for (int i = 1; i < 2000 && std::abs(move) > 1e-16L * std::abs(z); ++i) {
            move = value_at(terms, z) / value_at(slope, z);
            z -= i % 30 == 0 ? move * Wide(0.6L, 0.5L) : move;
        }
        roots.push_back(z);
        for (std::size_t i = terms.size() - 1; i > 0; --i) terms[i - 1] += terms[i] * z;
        terms.erase(terms.begin());
    }
    return roots;
}

// p/q, or Newton's method for p. The term `with_c` of p has c added to it.
class RandomMap {
public:
    enum class Kind { polynomial, rational, newton };

    RandomMap(Random& random, Kind kind) : kind_(kind) {
        const auto terms = [&](int degree) {
            Terms all;
            for (int i = 0; i <= degree; ++i)
                all.emplace_back(random.integer(-50, 50) / 100.0L,
                                 random.integer(-50, 50) / 100.0L);
            all.back() += 1;
            return all;
        };
        p_ = terms(kind == Kind::newton ? random.integer(3, 5) : random.integer(2, 5));
        q_ = kind == Kind::rational ? terms(random.integer(1, 3)) : Terms{1};
        with_c_ = static_cast<std::size_t>(random.integer(0, static_cast<int>(p_.size()) - 2));
    }

    [[nodiscard]] int degree_at_infinity() const {
        return static_cast<int>(p_.size()) - static_cast<int>(q_.size());
    }

    [[nodiscard]] bool escapes() const {
        return kind_ != Kind::newton &&
               (degree_at_infinity() > 1 ||
                (degree_at_infinity() == 1 && std::abs(p_.back() / q_.back()) > 1));
    }

    [[nodiscard]] std::pair<Terms, Terms> quotient(Wide c) const {
        Terms p = p_;
        p[with_c_] += c;
        if (kind_ != Kind::newton) return {p, q_};
        return {cross({0, 1}, slope_of(p), p, {1}), slope_of(p)};
    }

    [[nodiscard]] std::vector<Wide> free_critical_points(Wide c) const {
        const auto [p, q] = quotient(c);
        if (kind_ == Kind::newton) return roots_of(slope_of(q));
        std::vector<Wide> points = roots_of(cross(slope_of(p), q, p, slope_of(q)));
        if (degree_at_infinity() < -1) points.emplace_back(0);  // Where the critical point ∞ goes.
        return points;
    }

    // The map in z = shift + 10^exponent · w, in one of three spellings.
    [[nodiscard]] std::string text(int shift, int exponent, int spelling) const {
        const std::string w = fmt::format("((z-({}))/1e{})", shift, exponent);
        const auto spelt = [&](const Terms& terms, bool has_c) {
            const std::string c = has_c ? fmt::format("+c*{}^{}", w, with_c_) : "";
            return "(" +
                   (spelling == 2 ? multiplied_out(terms, shift, exponent)
                                  : in_w(terms, w, spelling == 1)) +
                   c + ")";
        };
        if (kind_ == Kind::newton) return "newton" + spelt(p_, true);
        return fmt::format("{}+1e{}*{}/{}", shift, exponent, spelt(p_, true), spelt(q_, false));
    }

private:
    static std::string in_w(const Terms& terms, const std::string& w, bool by_horner) {
        std::string text = "0";
        for (std::size_t i = terms.size(); i-- > 0;) {
            const std::string term =
                fmt::format("({:.2f};{:.2f})", terms[i].real(), terms[i].imag());
            text = by_horner ? fmt::format("({})*{}+{}", text, w, term)
                             : fmt::format("{}+{}*{}^{}", text, term, w, i);
        }
        return text;
    }

    // In powers of z itself, where huge terms cancel.
    static std::string multiplied_out(const Terms& terms, int shift, int exponent) {
        const auto big = [](const std::string& digits) { return BigFloat(Decimal(digits), 1000); };
        std::vector<BigPoint> sum;
        for (std::size_t power = terms.size(); power-- > 0;) {
            sum.insert(sum.begin(), BigPoint());
            for (std::size_t i = 0; i < sum.size(); ++i) {
                if (i + 1 < sum.size()) sum[i] = sum[i] - sum[i + 1].times(BigFloat(1.0 * shift));
                sum[i] = sum[i].times(big(fmt::format("1e{}", -exponent)));
            }
            sum[0] = sum[0] + BigPoint{big(fmt::format("{:.2f}", terms[power].real())),
                                       big(fmt::format("{:.2f}", terms[power].imag()))};
        }
        std::string text = "0";
        for (std::size_t i = 0; i < sum.size(); ++i)
            text += fmt::format("+({};{})*z^{}", sum[i].re.to_decimal(70).text(),
                                sum[i].im.to_decimal(70).text(), i);
        return text;
    }

    Kind kind_;
    Terms p_;
    Terms q_;
    std::size_t with_c_;
};

// Where an orbit is after a multiple of 12 steps, once it has come to rest on a cycle. Infinity is
// 1e30. None if the orbit is still moving after 240 steps.
std::optional<Wide> limit_of(const std::pair<Terms, Terms>& map, bool escapes, Wide z) {
    for (int laps = 0; laps < 20; ++laps) {
        const Wide before = z;
        for (int i = 0; i < 12; ++i) {
            z = value_at(map.first, z) / value_at(map.second, z);
            if (escapes && std::abs(z) > 1e12L) return 1e30L;
        }
        if (std::abs(z - before) < 1e-11L) return z;
    }
    return std::nullopt;
}

using Labels = std::vector<std::optional<std::uint32_t>>;
constexpr Size grid{12, 9};

// A pixel is judged only if its label stays when it moves by a thousandth of a pixel.
Labels firm_labels(const std::function<std::optional<std::uint32_t>(Wide)>& label_of) {
    Labels labels;
    const long double pixel = 3.2L / grid.height;
    for (int i = 0; i < grid.width * grid.height; ++i) {
        const auto [row, column] = std::div(i, grid.width);
        const Wide point =
            pixel * Wide(column - (grid.width - 1) / 2.0, (grid.height - 1) / 2.0 - row);
        const std::optional<std::uint32_t> label = label_of(point);
        labels.push_back(
            label && label == label_of(point + pixel * Wide(8e-4L, 6e-4L)) ? label : std::nullopt);
    }
    return labels;
}

// 0 for a point that escapes, and else a number for its limit.
Labels true_basins(const RandomMap& map, Wide c) {
    std::vector<Wide> limits{1e30L};
    return firm_labels([&, quotient = map.quotient(c)](Wide z) -> std::optional<std::uint32_t> {
        const std::optional<Wide> limit = limit_of(quotient, map.escapes(), z);
        if (!limit) return std::nullopt;
        const auto known = std::ranges::find_if(
            limits, [&](Wide other) { return std::abs(other - *limit) < 1e-7L; });
        if (known != limits.end()) return known - limits.begin();
        limits.push_back(*limit);
        return limits.size() - 1;
    });
}

// 0 if every critical orbit leaves, 2 if none does, and else 1. With no escape, an orbit leaves by
// coming to a fixed point.
Labels true_map(const RandomMap& map) {
    return firm_labels([&](Wide c) -> std::optional<std::uint32_t> {
        const auto quotient = map.quotient(c);
        std::size_t staying = 0;
        const std::vector<Wide> starts = map.free_critical_points(c);
        for (const Wide start : starts) {
            const std::optional<Wide> z = limit_of(quotient, map.escapes(), start);
            if (!z) return std::nullopt;
            const Wide next = value_at(quotient.first, *z) / value_at(quotient.second, *z);
            staying += (map.escapes() ? *z != 1e30L : std::abs(next - *z) > 1e-7L) ? 1 : 0;
        }
        return staying == starts.size() ? 2 : staying > 0 && map.escapes() ? 1 : 0;
    });
}

double share_of_map_right(const Scene& scene, const Labels& truth) {
    const Job job = plan_job(scene, grid, Precision::float64, true);
    const Surface result = compute_on_one_thread(job, job.channels_for(counts_only), nullptr);
    double judged = 0;
    double right = 0;
    for (std::size_t i = 0; i < truth.size(); ++i) {
        const bool tinted = std::isfinite(job.radius_squared) &&
                            result.pixels().basins != nullptr && result.pixels().basins[i] != 0;
        judged += truth[i] ? 1 : 0;
        right += truth[i] == (result.counts()[i] == job.max_iter ? 2U : tinted ? 1U : 0U) ? 1 : 0;
    }
    return right / judged;
}

// JULIASCOPE_ROUNDS makes the search longer.
TEST(Conjugates, OfRandomRationalMapsGiveTheSamePicturesAsAnIndependentCalculation) {
    const char* asked = std::getenv("JULIASCOPE_ROUNDS");  // NOLINT(concurrency-mt-unsafe)
    const int rounds = asked != nullptr ? std::stoi(asked) : 12;
    Random random(31);
    int pictures = 0;
    for (int round = 0; round < rounds; ++round) {
        const RandomMap map(random, static_cast<RandomMap::Kind>(round % 3));
        const bool c_varies = round % 2 == 1;
        const Labels truth = c_varies ? true_map(map) : true_basins(map, {0.125L, -0.25L});
        if (std::count(truth.begin(), truth.end(), std::nullopt) > std::ssize(truth) / 2) continue;

        for (int spelling = 0; spelling < 3; ++spelling, ++pictures) {
            const int shift =
                spelling == 0 ? 0 : random.pick<int>({0, 1, -30, 700, 10'000, -10'000});
            const int exponent = spelling == 0 ? 0 : random.integer(-6, 6);
            Scene scene = scene_of({{"formula", map.text(shift, exponent, spelling)},
                                    {"c", "0.125,-0.25"},
                                    {"max-iter", "1000"},
                                    {"plane", c_varies ? "parameter" : "dynamic"}});
            if (!c_varies) {
                scene = scene_of(
                    {{"center", std::to_string(shift)}, {"span", fmt::format("3.2e{}", exponent)}},
                    scene);
            }
            EXPECT_GE(c_varies ? share_of_map_right(scene, truth)
                               : share_in_right_basin(basin_numbers(scene, grid), truth),
                      0.99)
                << describe(scene);
        }
    }
    EXPECT_GT(pictures, 2 * rounds);
    RecordProperty("pictures", pictures);
}

}  // namespace
}  // namespace juliascope::test
