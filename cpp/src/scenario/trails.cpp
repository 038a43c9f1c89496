#include "scenario/trails.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace feelbench {

Colour mixed(Colour from, Colour to, double share) {
  Colour colour = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    const double low = (from >> shift) & 255U;
    const double high = (to >> shift) & 255U;
    colour |= static_cast<Colour>(low + (high - low) * std::clamp(share, 0.0, 1.0)) << shift;
  }
  return colour;
}

bool shows_player(const Canvas::Mark& mark) {
  return std::visit(
      [](const auto& held) {
        if constexpr (requires { held.text; } || requires { held.pixels; }) {
          return false;
        } else {
          return held.colour == Canvas::kPlayer || held.colour == Canvas::kRival;
        }
      },
      mark);
}

void Trails::follow(std::span<const Tracer> tracers, double at_s) {
  trails_.resize(tracers.size());
  for (std::size_t i = 0; i < tracers.size(); ++i) {
    trails_[i].tracer = tracers[i];
    trails_[i].add(tracers[i].at, at_s);
  }
}

void Trails::draw(Canvas& canvas) const {
  std::vector<Canvas::Mark> under;
  for (const Trail& trail : trails_) {
    trail.draw(under, canvas.marks);
  }
  canvas.marks.insert(std::ranges::find_if(canvas.marks, shows_player), under.begin(), under.end());
}

void Trails::Trail::add(Vec2 at, double at_s) {
  constexpr double kLeastRise = 0.05;
  constexpr double kStill = 1e-4;
  constexpr std::size_t kMostSpots = 600;
  if (tracer.marks_apexes && !spots.empty()) {
    Spot& last = spots.back();
    if (!rising_from && at.y > last.at.y + kStill) {
      rising_from = last.at.y;
    } else if (rising_from && at.y < last.at.y) {
      const double rise = last.at.y - *rising_from;
      rising_from.reset();
      last.rise = rise >= kLeastRise ? rise : 0;
    }
  }
  if (spots.empty() || length(at - spots.back().at) > kStill) {
    spots.push_back({at, at_s});
  }
  while (spots.size() > kMostSpots || (spots.size() > 1 && spots[0].at_s < at_s - tracer.trail_s)) {
    spots.pop_front();
  }
}

void Trails::Trail::draw(std::vector<Canvas::Mark>& under, std::vector<Canvas::Mark>& over) const {
  constexpr Vec2 kTick{0.7, 0};
  constexpr Vec2 kToLabel{0, 0.3};
  constexpr double kClearOfBody = 1.1;  // Any nearer, and the label would lie on the player.
  Canvas::Line path{.colour = mixed(tracer.colour, Canvas::kPaper, 0.5)};
  for (const Spot& spot : spots) {
    path.points.push_back(spot.at);
    if (spot.rise > 0 && length(spots.back().at - spot.at) > kClearOfBody) {
      over.emplace_back(Canvas::Line{{spot.at - kTick, spot.at + kTick}, Canvas::kInk, 1});
      over.emplace_back(Canvas::Label{spot.at + kToLabel, fmt::format("{:.2f} m", spot.rise)});
    }
  }
  under.emplace_back(std::move(path));
}

}  // namespace feelbench
