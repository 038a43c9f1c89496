#include <optional>

#include "games/sword/clash_judge.hpp"
#include "games/sword/clash_settings.hpp"
#include "games/sword/overlap.hpp"
#include "games/sword/scenarios.hpp"
#include "games/sword/sword_picture.hpp"

namespace feelbench::sword {
namespace {

struct ClashMetrics : ClashVerdict {
  double penetration_m = 0;
  std::optional<int> tunnelled;
  double weight_energy_j = 0;

  static void declare(MetricSchema<ClashMetrics>& schema) {
    using Self = ClashMetrics;
    const auto add = [&]<class Member>(const char* name, Member ClashVerdict::* member,
                                       const About& about) {
      schema.add(name, static_cast<Member Self::*>(member), about);
    };
    add("outcome", &Self::outcome,
        {.choices = {"left", "right", "lock", "mush", "miss"},
         .help = "Who beat the other's blade back; or whether they held, parted or never met"});
    add("winner", &Self::winner,
        {.choices = {"left", "right", "nobody"},
         .help = "The same side, or the one that gained ground in a lock"});
    add("decisiveness", &Self::decisiveness,
        {.help = "Difference of the knock-backs over their sum, or over 60 deg if that is more"});
    add("left_knock_deg", &Self::left_knock_deg,
        {.unit = "deg", .help = "Furthest that the left blade was turned back"});
    add("right_knock_deg", &Self::right_knock_deg,
        {.unit = "deg", .help = "The same for the right; both stop counting at a lock"});
    add("hilt_shift_m", &Self::hilt_shift_m,
        {.unit = "m", .help = "How far the more knocked sword's hilt was forced from the hands"});
    add("hilt_share", &Self::hilt_share,
        {.help =
             "That, over itself plus the tip's arc: 0 if it only turned, 1 if it only shifted"});
    add("contact_s", &Self::contact_s,
        {.unit = "s", .help = "From first touch to last, with no break of over 0.1 s"});
    add("lock_margin_deg", &Self::lock_margin_deg,
        {.unit = "deg", .help = "How much further the loser of a lock was turned back in it"});
    add("impact_speed_rad_s", &Self::impact_speed_rad_s,
        {.unit = "rad/s", .help = "Of the faster blade, just before the first touch"});
    add("speed_kept", &Self::speed_kept,
        {.help =
             "The least share of that which it has in the next 0.05 s; negative if it rebounds"});
    add("left_weight", &Self::left_weight, {.help = "Of the left sword, at the first touch"});
    add("right_weight", &Self::right_weight, {.help = "The same for the right"});
    schema.add("penetration_m", &Self::penetration_m,
               {.unit = "m", .help = "Deepest overlap of the blades at the end of a step"});
    schema.add("tunnelled", &Self::tunnelled,
               {.help = "1 if, along their paths, one blade reached the far edge of the other"});
    schema.add("weight_energy_j", &Self::weight_energy_j,
               {.unit = "J", .help = "Kinetic energy that gaining weight added to the two swords"});
  }
};

/// Two swords meet once. Their wielders have no bodies, and stand still unless they are in a lock.
class SwordClash final : public Scenario {
 public:
  using Parameters = ClashSettings;
  using Metrics = ClashMetrics;

  static ScenarioInfo info() {
    std::vector<Observation> observations;
    SwordView::declare(observations);
    const std::vector<RewardTerm> rewards = {
        {"won", 1, "1 while it is the winner, and -1 while the rival is"}};
    return {.name = "sword_clash",
            .family = "sword",
            .help = "Two swings meet, or a swing meets a block (Sword Bros)",
            .seats = {{"left", Sword::actions(), observations, rewards},
                      {"right", Sword::actions(), observations, rewards}},
            .presets = sword_presets(),
            .defaults = {{"duration_s", 4}}};
  }

  SwordClash(const Parameters& parameters, World& world, std::uint64_t seed)
      : world_(world),
        guard_(parameters.guard),
        retreat_m_s_(parameters.lock_retreat_m_s),
        paths_(parameters.paths(seed)),
        stance_m_(parameters.stance_m(seed)),
        swords_{{{world, parameters.sword, {paths_[0].at(0), {-stance_m_, 0}}, 1, kAllLayers},
                 {world, parameters.sword, {paths_[1].at(0), {stance_m_, 0}}, 1, kAllLayers}}},
        overlap_(swords_[0], swords_[1]),
        began_crossed_(overlap_m(swords_[0].blade(), swords_[1].blade()) > 0) {}

  [[nodiscard]] std::unique_ptr<Bot> default_bot(std::size_t seat) const override {
    return std::make_unique<StickPlayer>(paths_[seat]);
  }

  [[nodiscard]] double max_step_s(const Step& remaining) const override {
    if (!guard_.tunnel_guard) {
      return kAnyStep;
    }
    return guard_.between_blades_s(swords_[0].mover(grip(0, remaining)),
                                   swords_[1].mover(grip(1, remaining)));
  }

  void before_step(const Step& step) override {
    swords_[0].before_step(grip(0, step), step.dt_s);
    swords_[1].before_step(grip(1, step), step.dt_s);
  }

  void after_step(const Step& step) override {
    const auto contact = contact_between(world_, swords_[0].body(), swords_[1].body());
    now_s_ = step.end_s();
    if (contact) {
      sparks_ = {contact->point_m, now_s_};
    }
    if (contact && !judge_) {
      judge_.emplace(swords_, *contact, step.start_s);
    }
    stance_m_ += retreat_m_s() * step.dt_s;
    for (Sword& sword : swords_) {
      sword.after_step();
    }
    overlap_.after_step(swords_[0], swords_[1]);
    if (judge_) {
      judge_->follow(swords_, contact.has_value(), step.end_s());
    }
  }

  [[nodiscard]] bool finished() const override {
    return began_crossed_ || (judge_ && judge_->over());
  }

  void observe(std::size_t seat, std::span<double> observations) const override {
    swords_[seat].view().write(observations);
  }

  void score(std::size_t seat, std::span<double> totals) const override {
    totals[0] = judge_ ? fortune_of(seat, judge_->verdict().winner) : 0;
  }

  void draw(const World& /*world*/, Canvas& canvas) const override {
    canvas.centre = {};
    canvas.height = 4.5;
    canvas.caption = "Two swings meet. A wider wake is a heavier blade";
    draw_wielder({-stance_m_, 0}, swords_[0], 0, canvas);
    draw_wielder({stance_m_, 0}, swords_[1], 1, canvas);
    draw_sword(swords_[0], 0, canvas);
    draw_sword(swords_[1], 1, canvas);
    sparks_.draw(now_s_, kSteelSparks, canvas);
  }

  void trace(std::vector<Tracer>& tracers) const override {
    tracers.insert(tracers.end(), {tip_of(swords_[0], 0), tip_of(swords_[1], 1)});
  }

  [[nodiscard]] Metrics measure() const {
    if (began_crossed_) {
      return {{.outcome = std::nullopt}, kNoValue, std::nullopt, kNoValue};
    }
    return {judge_ ? judge_->verdict() : ClashVerdict{}, overlap_.penetration_m(),
            overlap_.tunnelled() ? 1 : 0,
            swords_[0].weight_energy_j() + swords_[1].weight_energy_j()};
  }

 private:
  [[nodiscard]] double retreat_m_s() const { return judge_ && judge_->locked() ? retreat_m_s_ : 0; }

  [[nodiscard]] Grip grip(std::size_t seat, const Step& step) const {
    const Vec2 outwards{seat == 0 ? -1.0 : 1.0, 0};
    return {Sword::stick_in(step.seats[seat].actions), outwards * stance_m_,
            outwards * retreat_m_s()};
  }

  World& world_;
  TunnelGuard guard_;
  double retreat_m_s_;
  std::array<StickPath, 2> paths_;
  double stance_m_;  ///< From the middle to each wielder.
  std::array<Sword, 2> swords_;
  OverlapWatch overlap_;
  bool began_crossed_;
  std::optional<ClashJudge> judge_;
  Sparks sparks_;
  double now_s_ = 0;
};

}  // namespace

ScenarioType sword_clash_scenario() { return scenario_type<SwordClash>(); }

}  // namespace feelbench::sword
