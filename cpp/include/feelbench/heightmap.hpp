#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace feelbench {

/// Each side of a map has from 2 to kLongestSide samples.
struct MapSize {
  static constexpr std::int64_t kLongestSide = 16'384;

  std::int64_t columns = 0;
  std::int64_t rows = 0;

  friend bool operator==(MapSize, MapSize) = default;

  [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(columns * rows); }

  /// Throws BadInput unless both sides are within the limits.
  void check() const;
};

/// Heights that belong to someone else, a row at a time. Row 0 is the top of the image.
struct HeightView {
  MapSize size;
  std::variant<std::span<const std::uint8_t>, std::span<const std::uint16_t>,
               std::span<const float>>
      samples;
};

struct Heightmap {
  MapSize size;
  std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>, std::vector<float>> samples;

  [[nodiscard]] HeightView view() const;
};

/// The samples of a PNG, JPEG, `.r16` or `.raw` file as they are stored: the first channel of a
/// colour image, with no gamma or profile applied. Those of 1, 2 or 4 bits are widened to 0..255.
///
/// A raw file that is not square needs its `size`. Throws BadInput or FileError.
Heightmap load_heightmap(const std::string& path, std::optional<MapSize> size = {});

}  // namespace feelbench
