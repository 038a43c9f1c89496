#include "games/sword/duel_view.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/angle.hpp"

namespace feelbench::sword {
namespace {

constexpr std::size_t kBodyObservations = 6;
constexpr std::size_t kDuellistObservations = kBodyObservations + SwordView::kObservations;

DuellistView read_duellist(std::span<const double> values) {
  return {{values[0], values[1]},
          {values[2], values[3]},
          values[4],
          values[5],
          SwordView::read(values.subspan(kBodyObservations))};
}

}  // namespace

std::vector<Observation> DuelView::observations(bool is_match) {
  std::vector<Observation> all;
  for (const std::string whose : {"", "rival_"}) {
    all.insert(all.end(), {{whose + "x_m", "m", "Middle of the body, from that of the arena"},
                           {whose + "y_m", "m", "Its height above the floor"},
                           {whose + "vx_m_s", "m/s", "Speed to the right"},
                           {whose + "vy_m_s", "m/s", "Speed upwards"},
                           {whose + "health", "", "What is left of it"},
                           {whose + "safe_s", "s", "Until a blade can hurt again"}});
    SwordView::declare(all, whose);
  }
  all.push_back({"touches", "", "How often the blades have met"});
  if (is_match) {
    all.insert(all.end(),
               {{"stun_s", "s", "Until it has control again"},
                {"rival_stun_s", "s", "The same for the rival"},
                {"grounded", "", "1 while it stands"},
                {"rival_grounded", "", "The same for the rival"},
                {"wall", "", "-1 or 1 if it is in the air with a wall in reach, left or right"},
                {"left_m", "m", "Room to run to the left, up to 8"},
                {"right_m", "m", "The same to the right"},
                {"perch_x_m", "m", "To the nearest place on a platform above it; 0 for none"},
                {"perch_y_m", "m", "How far that is above its soles; 0 for none"},
                {"round", "", "From 1"}});
  }
  return all;
}

void DuelView::write(std::span<double> values) const {
  for (const DuellistView& view : {own, rival}) {
    std::ranges::copy(std::array{view.position_m.x, view.position_m.y, view.velocity_m_s.x,
                                 view.velocity_m_s.y, view.health, view.safe_s},
                      values.begin());
    view.sword.write(values.subspan(kBodyObservations));
    values = values.subspan(kDuellistObservations);
  }
  values[0] = touches;
  if (values.size() > 1) {
    std::ranges::copy(std::array{around.stun_s, around.rival_stun_s, around.grounded,
                                 around.rival_grounded, around.wall, around.left_m, around.right_m,
                                 around.perch_m.x, around.perch_m.y, around.round},
                      values.begin() + 1);
  }
}

DuelView DuelView::read(std::span<const double> values) {
  DuelView view{read_duellist(values), read_duellist(values.subspan(kDuellistObservations)),
                values[2 * kDuellistObservations]};
  if (const auto rest = values.subspan(2 * kDuellistObservations + 1); !rest.empty()) {
    view.around = {
        rest[0], rest[1], rest[2], rest[3], rest[4], rest[5], rest[6], {rest[7], rest[8]}, rest[9]};
  }
  return view;
}

DuelView DuelView::mirrored() const {
  DuelView image = *this;
  for (DuellistView* view : {&image.own, &image.rival}) {
    view->position_m.x *= -1;
    view->velocity_m_s.x *= -1;
    view->sword.hilt_m.x *= -1;
    view->sword.angle_rad = reflected(view->sword.angle_rad);
    view->sword.spin_rad_s *= -1;
  }
  image.around.wall *= -1;
  image.around.perch_m.x *= -1;
  std::swap(image.around.left_m, image.around.right_m);
  return image;
}

}  // namespace feelbench::sword
