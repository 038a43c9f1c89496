#include "games/sword/yomi.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace feelbench::sword {
namespace {

/// How far one exchange moves what a reader expects of a pair of moves.
constexpr double kLearningRate = 0.2;

constexpr std::size_t index_of(DuelMove move) { return static_cast<std::size_t>(move); }

}  // namespace

void MoveWatch::see(const Sense& sense) {
  const SwordView& sword = sense.seen.rival.sword;
  ++looks_;
  spin_rad_s_ += sword.spin_rad_s;
  hands_m_ += sense.seen.rival.position_m.x - sword.hilt_m.x;
  pointing_ -= std::cos(sword.angle_rad);
}

DuelMove MoveWatch::guess() const {
  constexpr double kSpinningRadS = 3.5;
  constexpr double kPointing = 0.7;
  constexpr double kHeldOutM = 0.34;
  if (std::abs(spin_rad_s_) > kSpinningRadS * looks_) {
    return DuelMove::spin;
  }
  if (pointing_ < kPointing * looks_) {
    return DuelMove::swing;
  }
  return hands_m_ > kHeldOutM * looks_ ? DuelMove::block : DuelMove::thrust;
}

void Habits::learn(DuelMove move, bool lost) {
  if (last_) {
    ++(move == last_->move ? stays_ : shifts_)[last_->lost ? 1 : 0];
  }
  ++made_[index_of(move)];
  last_ = {move, lost};
}

PerMove Habits::expect() const {
  PerMove chances;
  std::ranges::transform(made_, chances.begin(), [](double made) { return made + 1; });
  if (!last_) {
    return chances;
  }
  // Before it has seen anything, it expects what people do: win and stay, lose and shift.
  const std::size_t lost = last_->lost ? 1 : 0;
  const double usually_stays = last_->lost ? 0.4 : 0.8;
  const double stays = (stays_[lost] + usually_stays) / (stays_[lost] + shifts_[lost] + 1);
  chances[index_of(last_->move)] = 0;
  const double others = std::reduce(chances.begin(), chances.end());
  for (double& chance : chances) {
    chance *= (1 - stays) / others;
  }
  chances[index_of(last_->move)] = stays;
  return chances;
}

void Reader::learn(const Exchange& exchange) {
  own_.learn(exchange.own, exchange.gain < 0);
  rival_.learn(exchange.rival, exchange.gain > 0);
  if (level_ > 0 && exchange.own != exchange.rival) {
    double& payoff = payoffs_[index_of(exchange.own)][index_of(exchange.rival)];
    payoff = std::lerp(payoff, exchange.gain, kLearningRate);
    payoffs_[index_of(exchange.rival)][index_of(exchange.own)] = -payoff;
  }
}

DuelMove Reader::choose() const {
  if (level_ == 0) {
    return counter_to(Habits().expect());
  }
  // The chain of counters starts from the habits of whoever is countered first.
  DuelMove move = counter_to((level_ % 2 == 1 ? rival_ : own_).expect());
  for (int level = 1; level < level_; ++level) {
    PerMove certain{};
    certain[index_of(move)] = 1;
    move = counter_to(certain);
  }
  return move;
}

DuelMove Reader::counter_to(const PerMove& chances) const {
  const auto* const best = std::ranges::max_element(payoffs_, {}, [&](const PerMove& gains) {
    return std::inner_product(gains.begin(), gains.end(), chances.begin(), 0.0);
  });
  return static_cast<DuelMove>(best - payoffs_.begin());
}

}  // namespace feelbench::sword
