#include "games/sword/duel_bots.hpp"

#include <string>
#include <utility>

#include "games/sword/yomi.hpp"

namespace feelbench::sword {
namespace {

/// An exchange ends with a hit, once it has been long enough to read, or else with time.
constexpr double kShortestExchangeS = 0.8;
constexpr double kLongestExchangeS = 2;

/// Picks a move for each exchange.
class Strategist final : public Mind {
 public:
  Strategist(DuelBot kind, int yomi_level, const Tactics& tactics, Reach reach, Random random)
      : kind_(kind),
        tactics_(tactics),
        reach_(reach),
        random_(random),
        reader_(yomi_level, tactics.payoffs) {
    begin(kind == DuelBot::reader ? reader_.choose() : any_move());
  }

  Intent decide(const Sense& sense) override {
    const double lead = sense.seen.own.health - sense.seen.rival.health;
    if (std::exchange(round_, sense.seen.around.round) != sense.seen.around.round) {
      lead_ = lead;  // Health that is given back is no gain.
    }
    const double lasted_s = sense.at_s - began_s_;
    watch_.see(sense);
    if (lasted_s >= (lead == lead_ ? kLongestExchangeS : kShortestExchangeS)) {
      const DuelMove next = after({move_, std::exchange(watch_, {}).guess(), lead - lead_});
      began_s_ = sense.at_s;
      lead_ = lead;
      if (next != move_) {
        begin(next);
      }
    }
    return mind_->decide(sense);
  }

 private:
  DuelMove any_move() { return static_cast<DuelMove>(random_.below(kMoves)); }

  DuelMove after(const Exchange& exchange) {
    if (kind_ == DuelBot::reader) {
      reader_.learn(exchange);
      return reader_.choose();
    }
    if (kind_ == DuelBot::random) {
      return any_move();
    }
    const std::uint64_t shift = exchange.gain < 0 ? 1 + random_.below(kMoves - 1) : 0;
    return static_cast<DuelMove>((static_cast<std::uint64_t>(move_) + shift) % kMoves);
  }

  void begin(DuelMove move) {
    constexpr std::uint64_t kSeeds = 1ULL << 53U;
    move_ = move;
    mind_ = make_move(move, tactics_, reach_, Random(random_.below(kSeeds), "move"));
  }

  DuelBot kind_;
  Tactics tactics_;
  Reach reach_;
  Random random_;
  Reader reader_;
  MoveWatch watch_;
  DuelMove move_ = DuelMove::spin;
  std::unique_ptr<Mind> mind_;
  double round_ = 0;
  double began_s_ = 0;
  double lead_ = 0;  ///< In health, as the exchange began.
};

}  // namespace

void DuelBots::declare(Schema<DuelBots>& schema) {
  const std::vector<std::string> bots = {"spinner",  "blocker", "swinger",
                                         "thruster", "random",  "win_stay_lose_shift",
                                         "reader",   "idle"};
  schema.add("left", &DuelBots::left, {.choices = bots, .help = "The bot that starts on the left"});
  schema.add("right", &DuelBots::right, {.choices = bots, .help = "Its rival"});
  schema.add("skill", &DuelBots::skill,
             {.min = 0.2, .max = 3, .help = "Multiplies thumb speed, and divides delay and noise"});
  schema.add("right_skill_ratio", &DuelBots::right_skill_ratio,
             {.min = 0.2, .max = 5, .help = "The right bot's skill over the left's"});
  schema.add("yomi_level", &DuelBots::yomi_level,
             {.max = 3, .help = "reader: how many counters deep it thinks"});
  schema.add("right_yomi_level", &DuelBots::right_yomi_level,
             {.min = -1, .max = 3, .help = "reader: another level for the right; -1 for the same"});
  schema.include(&DuelBots::limits);
}

std::unique_ptr<Bot> DuelBots::make(std::size_t seat, const Tactics& tactics, Reach reach,
                                    std::uint64_t seed) const {
  const bool is_left = seat == 0;
  const DuelBot kind = is_left ? left : right;
  if (kind == DuelBot::idle) {
    return nullptr;
  }
  const std::string side = is_left ? "left" : "right";
  const Random whims(seed, side + " mind");
  const int level = is_left || right_yomi_level < 0 ? yomi_level : right_yomi_level;
  std::unique_ptr<Mind> mind =
      static_cast<std::size_t>(kind) < kMoves
          ? make_move(static_cast<DuelMove>(kind), tactics, reach, whims)
          : std::make_unique<Strategist>(kind, level, tactics, reach, whims);
  return make_human(std::move(mind), limits.at_skill(skill * (is_left ? 1 : right_skill_ratio)),
                    Random(seed, side + " thumb"));
}

}  // namespace feelbench::sword
