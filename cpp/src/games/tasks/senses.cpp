#include "games/tasks/senses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <utility>

namespace feelbench::tasks {
namespace {

/// A scaled value has no unit, so its name loses that ending. A spin's stays apart from an angle's.
Observation scaled(const Observation& reading, double full) {
  std::string ending = "_" + reading.unit;
  std::ranges::replace(ending, '/', '_');
  std::ranges::replace(ending, 'N', 'n');
  const std::size_t cut = reading.name.ends_with(ending) ? ending.size() : 0;
  const std::string size =
      fmt::format("{:.3g}{}{}", full, reading.unit.empty() ? "" : " ", reading.unit);
  return {
      reading.name.substr(0, reading.name.size() - cut) + (reading.unit == "rad/s" ? "_rate" : ""),
      "", size == "1" ? reading.help : fmt::format("{} (1 is {})", reading.help, size)};
}

}  // namespace

class Senses::Reader final : public Bot {
 public:
  Reader(std::unique_ptr<Bot> bot, const Senses& senses, std::size_t count)
      : bot_(std::move(bot)),
        sources_(senses.sources_),
        readings_(senses.readings_),
        count_(count) {}

  void act(double at_s, std::span<const double> observations, std::span<double> actions) override {
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      readings_[sources_[i].reading] = observations[i] * sources_[i].full;
    }
    bot_->act(at_s, std::span(readings_).first(count_), actions);
  }

 private:
  std::unique_ptr<Bot> bot_;
  std::vector<Source> sources_;
  std::vector<double> readings_;
  std::size_t count_;
};

Senses::Senses(std::span<const Observation> readings, std::span<const Sense> chosen)
    : readings_(readings.size()) {
  for (const auto& [name, full] : chosen) {
    const auto found = std::ranges::find(readings, name, &Observation::name);
    assert(found != readings.end());
    sources_.push_back({static_cast<std::size_t>(found - readings.begin()), full});
    observations_.push_back(scaled(*found, full));
  }
}

void Senses::scale(std::span<const double> readings, std::span<double> observations) const {
  std::ranges::transform(sources_, observations.begin(), [&](const Source& source) {
    return std::clamp(readings[source.reading] / source.full, -1.0, 1.0);
  });
}

std::unique_ptr<Bot> Senses::given_to(std::unique_ptr<Bot> bot, std::size_t count) const {
  return std::make_unique<Reader>(std::move(bot), *this, count);
}

}  // namespace feelbench::tasks
