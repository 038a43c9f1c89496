#pragma once

#include <any>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <set>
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
  AssetInfo info;         ///< Without a name, it was derived from other inputs and is not recorded.
  std::size_t bytes = 0;  ///< The memory that it takes, if that is worth counting.
};

/// The captures, maps and other data of a run: each loaded once, then immutable and shared by
/// threads.
class Assets {
 public:
  static constexpr std::size_t kMostBytes = 8'000'000'000;

  /// The content under `key`. The first request calls `load`, which returns an Asset<Content>.
  /// Throws BadInput if the assets would take more than kMostBytes.
  template <class Content, class Load>
  std::shared_ptr<const Content> get(const std::string& key, const Load& load) {
    const std::scoped_lock lock(mutex_);
    if (!contents_.contains(key)) {
      Asset<Content> asset = load();
      record(std::move(asset.info), asset.bytes);
      contents_[key] = std::move(asset.content);
    }
    return std::any_cast<std::shared_ptr<const Content>>(contents_[key]);
  }

  /// In the order of first use.
  [[nodiscard]] std::vector<AssetInfo> loaded() const {
    const std::scoped_lock lock(mutex_);
    return loaded_;
  }

  /// For a doubt about how inputs are used together. The same text is kept once.
  void warn(std::string text) {
    const std::scoped_lock lock(mutex_);
    warnings_.insert(std::move(text));
  }

  [[nodiscard]] std::vector<std::string> warnings() const {
    const std::scoped_lock lock(mutex_);
    return {warnings_.begin(), warnings_.end()};
  }

  [[nodiscard]] std::size_t bytes() const {
    const std::scoped_lock lock(mutex_);
    return bytes_;
  }

 private:
  void record(AssetInfo info, std::size_t bytes);

  mutable std::recursive_mutex mutex_;
  std::map<std::string, std::any> contents_;
  std::vector<AssetInfo> loaded_;
  std::set<std::string> warnings_;
  std::size_t bytes_ = 0;
};

}  // namespace feelbench
