#pragma once

#include <any>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace feelbench {

/// What a run records about an asset.
struct AssetInfo {
  std::string name;
  std::uint64_t content_hash = 0;
  std::string description;  ///< What was taken from the file.
  std::string choice;       ///< What was chosen, if the file offered more than one thing.
  std::vector<std::string> warnings;
};

template <class Content>
struct Asset {
  std::shared_ptr<const Content> content;
  AssetInfo info;
};

/// The captures and other data of a run: each loaded once, then immutable and shared by threads.
class Assets {
 public:
  /// The content under `key`. The first request calls `load`, which returns an Asset<Content>.
  template <class Content, class Load>
  std::shared_ptr<const Content> get(const std::string& key, const Load& load) {
    const std::scoped_lock lock(mutex_);
    if (!contents_.contains(key)) {
      Asset<Content> asset = load();
      contents_[key] = std::move(asset.content);
      loaded_.push_back(std::move(asset.info));
    }
    return std::any_cast<std::shared_ptr<const Content>>(contents_[key]);
  }

  /// In the order of first use.
  [[nodiscard]] std::vector<AssetInfo> loaded() const {
    const std::scoped_lock lock(mutex_);
    return loaded_;
  }

 private:
  mutable std::recursive_mutex mutex_;
  std::map<std::string, std::any> contents_;
  std::vector<AssetInfo> loaded_;
};

}  // namespace feelbench
