#include "feelbench/seat.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "feelbench/error.hpp"
#include "feelbench/random.hpp"

namespace feelbench {
namespace {

class RandomInput final : public Bot {
 public:
  RandomInput(const Seat& seat, std::uint64_t seed)
      : actions_(seat.actions), random_(seed, "random input " + seat.name) {}

  void act(double /*at_s*/, std::span<const double> /*observations*/,
           std::span<double> actions) override {
    for (std::size_t i = 0; i < actions.size(); ++i) {
      actions[i] = actions_[i].accept(random_.between(-1, 1));
    }
  }

 private:
  std::vector<Action> actions_;
  Random random_;
};

}  // namespace

double Action::accept(double value) const {
  if (!std::isfinite(value)) {
    throw BadInput(fmt::format("the action {} must be finite, not {}", name, value));
  }
  if (kind == ActionKind::button) {
    return value > 0 ? 1 : 0;
  }
  return std::clamp(value, -1.0, 1.0);
}

std::unique_ptr<Bot> make_random_input(const Seat& seat, std::uint64_t seed) {
  return std::make_unique<RandomInput>(seat, seed);
}

}  // namespace feelbench
