#include "games/sword/tactics.hpp"

#include <string_view>

#include "core/branch.hpp"
#include "core/names.hpp"

namespace feelbench::sword {
namespace {

constexpr std::string_view kSearched =
#include "games/sword/searched_tactics.inc"
    ;

/// Reads the numbers that one move's table gives, and refuses any others.
class StyleReader {
 public:
  explicit StyleReader(Branch table) : table_(std::move(table)) {}

  void read(const char* key, double& number, double min, double max) {
    keys_.emplace_back(key);
    number = table_.number(key, number, min, max);
  }

  void finish_with(TerrainStyle& style) {
    read("perch_share", style.perch_share, 0, 1);
    read("hold_s", style.hold_s, 0, 30);
    read("escape_share", style.escape_share, 0, 1);
    table_.allow(keys_);
  }

 private:
  Branch table_;
  std::vector<std::string> keys_;
};

constexpr double kFurthestRangeM = 10;

void read_style(StyleReader& table, SpinStyle& style) {
  table.read("range_m", style.range_m, -kFurthestRangeM, kFurthestRangeM);
  table.read("safe_range_m", style.safe_range_m, -kFurthestRangeM, kFurthestRangeM);
  table.read("weave_m", style.weave_m, -kFurthestRangeM, kFurthestRangeM);
  table.read("pace", style.pace, 0, 1);
  table.read("most_lag_deg", style.most_lag_deg, 0, 180);
}

void read_style(StyleReader& table, StrikeStyle& style) {
  table.read("ready_deg", style.ready_deg, -180, 180);
  table.read("ready_tilt", style.ready_tilt, 0.15, 1);
  table.read("strike_deg", style.strike_deg, -180, 180);
  table.read("ready_range_m", style.ready_range_m, -kFurthestRangeM, kFurthestRangeM);
  table.read("strike_range_m", style.strike_range_m, -kFurthestRangeM, kFurthestRangeM);
  table.read("lead_s", style.lead_s, 0, 2);
  table.read("closest_m", style.closest_m, -kFurthestRangeM, kFurthestRangeM);
  table.read("strike_s", style.strike_s, 0.01, 5);
  table.read("patience_s", style.patience_s, 0, 60);
  table.read("high_share", style.high_share, 0, 1);
  table.read("leap_share", style.leap_share, 0, 1);
}

void read_payoffs(const Branch& rows, Payoffs& payoffs) {
  constexpr double kMostGain = 1000;
  const std::vector<Branch> listed = rows.items();
  for (std::size_t own = 0; own < kMoves; ++own) {
    if (listed.size() != kMoves || listed[own].items().size() != kMoves) {
      rows.refuse("must be four lists of four numbers: spin, block, swing and thrust");
    }
    for (std::size_t rival = 0; rival < kMoves; ++rival) {
      payoffs[own][rival] = listed[own].items()[rival].number(-kMostGain, kMostGain);
    }
  }
}

Tactics overlaid(Tactics tactics, const std::string& json) {
  const Tree tree = parse_tree(json);
  const Branch root(tree, "tactics");
  root.allow({"spin", "block", "swing", "thrust", "payoffs"});
  auto terrain = tactics.terrain.value_or(std::array<TerrainStyle, kMoves>{});
  const auto read = [&](const char* name, DuelMove move, auto& style) {
    if (const std::optional<Branch> found = root.find(name)) {
      StyleReader table(*found);
      read_style(table, style);
      table.finish_with(terrain.at(static_cast<std::size_t>(move)));
    }
  };
  read("spin", DuelMove::spin, tactics.spin);
  read("block", DuelMove::block, tactics.block);
  read("swing", DuelMove::swing, tactics.swing);
  read("thrust", DuelMove::thrust, tactics.thrust);
  if (const std::optional<Branch> rows = root.find("payoffs")) {
    read_payoffs(*rows, tactics.payoffs);
  }
  tactics.terrain = terrain;
  return tactics;
}

}  // namespace

// These came from a random search, of each move in turn against the other three, and for block and
// thrust against an idle rival too, under `prototype` and `shipped` alike. The payoffs are about
// what the moves gain with the default settings.
const Tactics& duel_tactics() {
  static constexpr Tactics kDuel{
      .spin = {.range_m = -1.43,
               .safe_range_m = -1.07,
               .weave_m = 0.48,
               .pace = 0.94,
               .most_lag_deg = 163},
      .block = {.ready_deg = 63,
                .ready_tilt = 0.88,
                .strike_deg = -38,
                .ready_range_m = 1.45,
                .strike_range_m = 0.04,
                .lead_s = 0.08,
                .closest_m = -0.58,
                .strike_s = 0.17,
                .patience_s = 2},
      .swing = {.ready_deg = 82,
                .ready_tilt = 0.93,
                .strike_deg = -82,
                .ready_range_m = -0.06,
                .strike_range_m = 0.2,
                .lead_s = 0.23,
                .closest_m = -1.47,
                .strike_s = 0.32,
                .patience_s = 0.65,
                .high_share = 0.34,
                .leap_share = 0.43},
      .thrust = {.ready_deg = 14,
                 .ready_tilt = 0.23,
                 .strike_deg = -20,
                 .ready_range_m = 0.51,
                 .strike_range_m = -0.28,
                 .lead_s = 0.13,
                 .closest_m = -0.51,
                 .strike_s = 0.29,
                 .patience_s = 0.36,
                 .high_share = 0.48,
                 .leap_share = 0.19},
      .payoffs = {
          {{0, 0.8, 0.5, 1}, {-0.8, 0, -0.6, -0.5}, {-0.5, 0.6, 0, 0.3}, {-1, 0.5, -0.3, 0}}}};
  return kDuel;
}

Tactics read_tactics(const std::string& tree) {
  static const Tactics searched = overlaid({}, canonical_tree("tactics", kSearched));
  if (is_nested(tree)) {
    return overlaid(searched, tree);
  }
  find_name("tactics", tree, std::vector<std::string>{"searched"});
  return searched;
}

}  // namespace feelbench::sword
