#include "feelbench/assets.hpp"

#include <fmt/core.h>

#include "feelbench/error.hpp"

namespace feelbench {

void Assets::record(AssetInfo info, std::size_t bytes) {
  if (bytes > kMostBytes - bytes_) {
    throw BadInput(fmt::format("the maps of a sweep can take up to {} MB; split this one",
                               kMostBytes / 1'000'000));
  }
  bytes_ += bytes;
  if (!info.name.empty()) {
    loaded_.push_back(std::move(info));
  }
}

}  // namespace feelbench
