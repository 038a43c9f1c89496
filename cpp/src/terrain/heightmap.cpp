#include "feelbench/heightmap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/input_file.hpp"
#include "core/text.hpp"
#include "feelbench/error.hpp"
#include "terrain/image.hpp"

namespace feelbench {
namespace {

/// Room for the largest map as uncompressed 16-bit RGBA.
constexpr std::size_t kLargestImageMb = 2200;

MapSize square_of(std::size_t bytes) {
  const auto side = std::llround(std::sqrt(static_cast<double>(bytes) / 2));
  const MapSize square{side, side};
  if (square.count() * 2 != bytes) {
    throw BadInput(
        fmt::format("its {} bytes are not a square of 16-bit samples, so give its size", bytes));
  }
  return square;
}

/// Little-endian 16-bit samples. An 8-bit file needs its size, since its length alone could be that
/// of a 16-bit one that is twice as wide as it is high.
Image decode_raw(std::string_view bytes, bool may_be_8_bit, std::optional<MapSize> given) {
  const MapSize size = given ? *given : square_of(bytes.size());
  size.check();
  if (may_be_8_bit && bytes.size() == size.count()) {
    return {size, 1, std::vector<std::uint8_t>(bytes.begin(), bytes.end())};
  }
  if (bytes.size() != size.count() * 2) {
    throw BadInput(fmt::format("it has {} bytes, and {}x{} 16-bit samples take {}", bytes.size(),
                               size.columns, size.rows, size.count() * 2));
  }
  std::vector<std::uint16_t> samples(size.count());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = static_cast<std::uint16_t>(static_cast<std::uint8_t>(bytes[2 * i]) +
                                            static_cast<std::uint8_t>(bytes[2 * i + 1]) * 256);
  }
  return {size, 1, std::move(samples)};
}

Image decode(std::string_view bytes, std::string_view name, int channels,
             std::optional<MapSize> size) {
  if (bytes.empty()) {
    throw BadInput("it is empty");
  }
  // The name comes first, because raw samples can begin like any format.
  if (name.ends_with(".r16") || name.ends_with(".raw")) {
    return decode_raw(bytes, name.ends_with(".raw"), size);
  }
  if (!is_png(bytes) && !is_jpeg(bytes)) {
    throw BadInput("it is not a PNG or a JPEG, and its name does not end in .r16 or .raw");
  }
  Image image = is_png(bytes) ? decode_png(bytes, channels) : decode_jpeg(bytes, channels);
  if (size && *size != image.size) {
    throw BadInput(fmt::format("it is {}x{}, not {}x{}", image.size.columns, image.size.rows,
                               size->columns, size->rows));
  }
  return image;
}

}  // namespace

void MapSize::check() const {
  if (std::min(columns, rows) < 2 || std::max(columns, rows) > kLongestSide) {
    throw BadInput(fmt::format("a map must have from 2 to {} samples on each side, not {}x{}",
                               kLongestSide, columns, rows));
  }
}

HeightView Heightmap::view() const {
  return std::visit([&](const auto& held) { return HeightView{size, std::span(held)}; }, samples);
}

Image load_image(const std::string& path, int channels, std::optional<MapSize> size) {
  const std::string bytes = read_file(path, kLargestImageMb);
  try {
    return decode(bytes, lowercase(path), channels, size);
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}: {}", in_quotes(path), error.what()));
  }
}

Heightmap load_heightmap(const std::string& path, std::optional<MapSize> size) {
  Image image = load_image(path, 1, size);
  return {image.size, std::move(image.samples)};
}

MapSize parse_map_size(std::string_view name, std::string_view text) {
  const std::string folded = lowercase(text);
  const std::vector<std::string_view> sides = split(folded, 'x');
  if (sides.size() != 2) {
    throw BadInput(fmt::format("{} must be WxH, such as 513x257, not {}", name, in_quotes(text)));
  }
  const MapSize size{parse_whole("the width", sides[0]), parse_whole("the height", sides[1])};
  size.check();
  return size;
}

}  // namespace feelbench
