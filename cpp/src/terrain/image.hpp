#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "feelbench/heightmap.hpp"

// Image files in memory. A decoder throws BadInput, and checks the header before it allocates.

namespace feelbench {

/// The leading channels of an image, interleaved. A grey image has only one to give.
struct Image {
  MapSize size;
  int channels = 1;
  decltype(Heightmap::samples) samples;
};

/// The samples for `image`, out of decoded pixels that have `stride` channels each.
template <class Sample>
std::vector<Sample> leading_channels(const Sample* pixels, std::size_t stride, const Image& image) {
  const auto channels = static_cast<std::size_t>(image.channels);
  std::vector<Sample> samples(image.size.count() * channels);
  for (std::size_t channel = 0; channel < channels; ++channel) {
    for (std::size_t pixel = 0; pixel < image.size.count(); ++pixel) {
      samples[pixel * channels + channel] = pixels[pixel * stride + channel];
    }
  }
  return samples;
}

bool is_png(std::string_view bytes);
Image decode_png(std::string_view bytes, int channels);
std::string encode_png(MapSize size, std::span<const std::uint8_t> rgb);

bool is_jpeg(std::string_view bytes);
Image decode_jpeg(std::string_view bytes, int channels);

/// Reads up to `channels` of a PNG, a JPEG or a raw heightmap. Its errors name the file.
Image load_image(const std::string& path, int channels, std::optional<MapSize> size = {});

/// Reads "WxH". `name` is what the user typed it as. Throws BadInput.
MapSize parse_map_size(std::string_view name, std::string_view text);

}  // namespace feelbench
