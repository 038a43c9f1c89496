#include "feelbench/normal_map.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "feelbench/random.hpp"
#include "support/checks.hpp"
#include "support/each_target.hpp"
#include "terrain/full_range.hpp"
#include "terrain/relief.hpp"

namespace feelbench {
namespace {

using testing::HasSubstr;

template <class Sample, class Height>
Heightmap map_of(MapSize size, const Height& height) {
  std::vector<Sample> samples;
  for (std::int64_t row = 0; row < size.rows; ++row) {
    for (std::int64_t column = 0; column < size.columns; ++column) {
      samples.push_back(
          static_cast<Sample>(height(static_cast<double>(row), static_cast<double>(column))));
    }
  }
  return {size, samples};
}

template <class Sample>
Heightmap noise(MapSize size, double highest) {
  Random random(size.count(), "heights");
  return map_of<Sample>(size, [&](double, double) { return random.between(0, highest); });
}

/// The scalar reference: one normal from the definition, in doubles.
std::array<double, 3> reference(const Heightmap& map, const NormalOptions& options, double side,
                                std::int64_t row, std::int64_t column) {
  const auto inside = [&](std::int64_t at, std::int64_t count) {
    return options.border == Border::wrap ? (at + count) % count : std::clamp(at, 0L, count - 1);
  };
  const auto steps = [&](std::int64_t at, std::int64_t count) {
    return options.border == Border::one_sided && (at == 0 || at == count - 1) ? 1 : 2;
  };
  const auto height = [&](std::int64_t r, std::int64_t c) {
    const auto index = inside(r, map.size.rows) * map.size.columns + inside(c, map.size.columns);
    return std::visit([&](const auto& held) -> double { return held[index]; }, map.samples);
  };
  double right = 0;
  double up = 0;
  for (const int across : {-1, 0, 1}) {
    const double weight = across == 0 ? 1 : side;
    right += weight * (height(row + across, column + 1) - height(row + across, column - 1));
    up += weight * (height(row - 1, column + across) - height(row + 1, column + across));
  }
  const double gain =
      options.height_scale / options.spacing / full_range(map.view()) / (1 + 2 * side);
  const double x = -gain * right / steps(column, map.size.columns);
  const double y = (options.y == YAxis::up ? -gain : gain) * up / steps(row, map.size.rows);
  const double length = std::hypot(x, y, 1);
  return {x / length, y / length, 1 / length};
}

/// Every `stride`th pixel is compared, and the ends of both buffers must be left alone.
void expect_reference(const Heightmap& map, const NormalOptions& options, double side,
                      std::int64_t stride = 1) {
  const std::size_t count = 3 * map.size.count();
  std::vector<float> floats(count + 2, 7);
  std::vector<std::uint8_t> bytes(count + 2, 7);
  normal_map(map.view(), options, std::span(floats).subspan(1, count));
  normal_map(map.view(), options, std::span(bytes).subspan(1, count));
  double float_error = 0;
  double byte_error = 0;
  for (std::int64_t pixel = 0; pixel < map.size.rows * map.size.columns; pixel += stride) {
    const auto normal =
        reference(map, options, side, pixel / map.size.columns, pixel % map.size.columns);
    for (int axis = 0; axis < 3; ++axis) {
      // In this order, a NaN is kept.
      float_error = std::max(std::abs(floats[1 + 3 * pixel + axis] - normal[axis]), float_error);
      byte_error =
          std::max(std::abs(bytes[1 + 3 * pixel + axis] - 127.5 * (normal[axis] + 1)), byte_error);
    }
  }
  EXPECT_TRUE(std::ranges::none_of(floats, [](float n) { return std::isnan(n); }));
  EXPECT_LT(float_error, 2e-6);
  EXPECT_LT(byte_error, 0.501);
  EXPECT_TRUE(floats.front() == 7 && floats.back() == 7 && bytes.front() == 7 && bytes.back() == 7);
}

class EachTarget : public TargetTest {};
ON_EACH_TARGET(EachTarget);

TEST_P(EachTarget, StencilsAgreeWithTheScalarReferenceAtEveryWidth) {
  const std::array<std::pair<NormalMethod, double>, 3> stencils = {
      {{NormalMethod::central, 0},
       {NormalMethod::sobel, 0.5},
       {NormalMethod::topwar, 1 / std::numbers::sqrt2}}};
  for (std::int64_t columns = 2; columns < 70; ++columns) {
    const MapSize size{columns, 2 + columns % 3};
    for (const auto& [method, side] : stencils) {
      SCOPED_TRACE(testing::Message() << columns << " columns, side " << side);
      const NormalOptions options{.height_scale = 3,
                                  .spacing = 0.5,
                                  .method = method,
                                  .y = columns % 5 == 0 ? YAxis::down : YAxis::up,
                                  .border = columns % 2 == 0 ? Border::wrap : Border::one_sided};
      expect_reference(noise<std::uint8_t>(size, 256), options, side);
      expect_reference(noise<std::uint16_t>(size, 65'536), options, side);
      expect_reference(noise<float>(size, 1), options, side);
    }
  }
}

TEST_P(EachTarget, AMapLargeEnoughForThreadsAndStreamedStoresAgreesToo) {
  static const Heightmap map = noise<std::uint8_t>({1701, 1601}, 256);
  expect_reference(map, {.height_scale = 4, .method = NormalMethod::sobel}, 0.5, 101);
}

TEST_P(EachTarget, RefusesANanOrAnInfinityWhereverItIs) {
  for (const float bad : {std::nanf(""), -std::nanf(""), -HUGE_VALF, -3.4e38F}) {
    for (std::size_t at = 0; at < 200; at += 13) {
      Heightmap map = noise<float>({50, 4}, 1);
      std::get<std::vector<float>>(map.samples)[at] = bad;
      const NormalOptions options{.method = static_cast<NormalMethod>(at % 5)};
      EXPECT_THAT(
          refusal([&] { normals_of(map, options); }),
          HasSubstr("row " + std::to_string(at / 50) + ", column " + std::to_string(at % 50)));
    }
  }
}

TEST_P(EachTarget, DequantizeFindsThePlaneUnderAStaircase) {
  const Heightmap stairs = map_of<std::uint8_t>(
      {70, 40}, [](double row, double column) { return 0.23 * column + 0.11 * row + 0.5; });
  const Normals normals =
      normals_of(stairs, {.height_scale = 255, .method = NormalMethod::dequantize});
  double mean_error = 0;
  for (std::size_t i = 0; i < normals.size(); i += 3) {
    const Vec2 lean = Vec2{normals[i], normals[i + 1]} / normals[i + 2];
    mean_error += length(lean - Vec2{-0.23, 0.11}) / static_cast<double>(stairs.size.count());
  }
  // Central differences give 0 or 0.5 on each axis, and so are never within 0.25.
  EXPECT_LT(mean_error, 0.25 / 100);
}

TEST(NormalMaps, DequantizeFindsAGentleSlopeRightUpToTheBorder) {
  constexpr MapSize kStairs{300, 100};
  const Heightmap stairs = map_of<std::uint8_t>(
      kStairs, [](double row, double column) { return column / 8 + row / 30 + 0.5; });
  const Normals normals =
      normals_of(stairs, {.height_scale = 255, .method = NormalMethod::dequantize});
  double mean_error = 0;
  for (std::int64_t row = 0; row < kStairs.rows; ++row) {
    const float* normal = &normals[3 * row * kStairs.columns];
    mean_error += std::abs(normal[0] / normal[2] + 1.0 / 8) / kStairs.rows;
  }
  EXPECT_LT(mean_error, 0.03 / 8);
}

TEST(NormalMaps, EveryMethodKeepsAPlaneFlatUpToItsBorders) {
  for (const MapSize size : {MapSize{2, 2}, MapSize{3, 7}, MapSize{37, 21}}) {
    const Heightmap plane =
        map_of<std::uint8_t>(size, [](double row, double column) { return 2 * column + 3 * row; });
    for (int method = 0; method < 5; ++method) {
      const Normals normals =
          normals_of(plane, {.height_scale = 255, .method = static_cast<NormalMethod>(method)});
      for (std::size_t i = 0; i < normals.size(); ++i) {
        ASSERT_NEAR(normals[i], (std::array{-2, 3, 1}[i % 3]) / std::sqrt(14), 1e-5) << method;
      }
    }
  }
}

TEST(NormalMaps, EveryMethodGivesTheSameOnAnyNumberOfThreads) {
  const Heightmap map = map_of<std::uint8_t>(
      {300, 300}, [](double row, double column) { return std::hypot(row, column) / 2; });
  for (const NormalMethod method :
       {NormalMethod::sobel, NormalMethod::bezier, NormalMethod::dequantize}) {
    EXPECT_TRUE(normals_of(map, {.method = method, .threads = 1}) ==
                normals_of(map, {.method = method, .threads = 4}));
  }
}

TEST(NormalMaps, BadSizesAndScalesAreRefused) {
  const Heightmap map = noise<float>({4, 4}, 1);
  std::vector<float> short_of_room(47);
  EXPECT_THAT(refusal([&] { normal_map(map.view(), {}, short_of_room); }), HasSubstr("room"));
  EXPECT_THAT(refusal([] { normals_of(noise<float>({9, 1}, 1), {}); }), HasSubstr("not 9x1"));
  EXPECT_THAT(refusal([&] { normals_of(map, {.spacing = 0}); }), HasSubstr("spacing"));
  EXPECT_THAT(refusal([&] { normals_of(map, {.height_scale = std::nan("")}); }),
              HasSubstr("height_scale"));
  EXPECT_THAT(refusal([&] { normals_of(map, {.threads = 0}); }), HasSubstr("threads"));
}

}  // namespace
}  // namespace feelbench
