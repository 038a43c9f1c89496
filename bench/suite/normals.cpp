#include <cmath>

#include "core/hash.hpp"
#include "core/threads.hpp"
#include "feelbench/normal_map.hpp"
#include "feelbench/sweep.hpp"
#include "workload.hpp"

namespace feelbench::suite {
namespace {

/// The normals of rolling hills, from heights of a type into components of the same.
template <class Sample>
class HillNormals final : public Work {
 public:
  HillNormals(NormalMethod method, std::int64_t side, int threads)
      : options_{.height_scale = 128, .method = method, .threads = threads},
        size_{side, side},
        normals_(3 * size_.count()) {
    constexpr double kHalfRange = std::is_integral_v<Sample> ? 127.5 : 0.5;
    constexpr double kRadPerSample = 0.02;
    std::vector<double> wave(side);
    for (std::int64_t i = 0; i < side; ++i) {
      wave[i] = std::sin(kRadPerSample * static_cast<double>(i));
    }
    for (const double row : wave) {
      for (const double column : wave) {
        heights_.push_back(static_cast<Sample>(kHalfRange * (1 + row * column)));
      }
    }
  }

  void run() override {
    normal_map({size_, std::span<const Sample>(heights_)}, options_, std::span(normals_));
  }

  [[nodiscard]] Yield yield() const override {
    return {.amounts = {{"pixels", static_cast<double>(size_.count())}},
            .hash = hash_bytes(std::as_bytes(std::span(normals_)))};
  }

 private:
  NormalOptions options_;
  MapSize size_;
  std::vector<Sample> heights_;
  std::vector<Sample> normals_;
};

/// What a sweep does once for an arena: its heightmap, that map's normals, and their errors.
class BakedArena final : public Work {
 public:
  explicit BakedArena(const Registry* registry) : registry_(registry) {}

  void run() override {
    const ThreadLimit one_thread(1);
    const Plan plan(*registry_, {"normals", {{"map_px", kSide}, {"duration_s", 0.01}}});
    Episode episode(plan.point(0), 0);
    episode.finish();
    metrics_ = episode.result().metrics;
  }

  [[nodiscard]] Yield yield() const override {
    return {.amounts = {{"pixels", kSide * kSide}},
            .hash = hash_bytes(std::as_bytes(std::span(metrics_)))};
  }

 private:
  static constexpr std::int64_t kSide = 128;

  const Registry* registry_;
  std::vector<double> metrics_;
};

}  // namespace

void add_normals(const Registry& registry, std::vector<Workload>& workloads) {
  using enum NormalMethod;
  using Floats = HillNormals<float>;
  using Bytes = HillNormals<std::uint8_t>;
  // At 512² these stay in cache, where the time is the kernel's and not the memory's.
  workloads.insert(workloads.end(),
                   {{"normals/central/float32", preparing<Floats>(central, 512, 1)},
                    {"normals/sobel/float32", preparing<Floats>(sobel, 512, 1)},
                    {"normals/sobel/uint8", preparing<Bytes>(sobel, 512, 1)},
                    {"normals/topwar/uint8", preparing<Bytes>(topwar, 512, 1)},
                    {"normals/bezier/uint8", preparing<Bytes>(bezier, 256, 1)},
                    {"normals/dequantize/uint8", preparing<Bytes>(dequantize, 128, 1)},
                    {"bake/arena", preparing<BakedArena>(&registry)}});
  for (const int threads : thread_counts()) {
    workloads.push_back(on_threads(
        threads,
        {"normals/dequantize/large", preparing<Bytes>(dequantize, 384, threads), Gate::timed}));
  }
}

}  // namespace feelbench::suite
