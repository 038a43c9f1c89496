#pragma once

#include <array>
#include <memory>
#include <string>

#include "core/names.hpp"
#include "core/text.hpp"
#include "feelbench/assets.hpp"
#include "games/sword/duel_bots.hpp"
#include "games/sword/match_arena.hpp"

namespace feelbench::sword {

struct MatchSettings {
  DuelBots bots;
  std::string tactics_tree = "searched";
  std::string right_tactics_tree;
  std::string arena_tree = "hall";
  int rounds_to_win = 2;
  double round_limit_s = 60;
  double interval_s = 1.5;
  bool mirror_right = false;
  FightGuard guard;
  CombatTuning combat;
  DuellistTuning duellist;

  std::array<Tactics, 2> tactics;

  static void declare(Schema<MatchSettings>& schema) {
    using Self = MatchSettings;
    schema.include(&Self::bots);
    schema.add(
        "tactics", &Self::tactics_tree,
        {.is_tree = true,
         .check_tree = [](const std::string& given) { read_tactics(given); },
         .help = "The bots' ranges, angles and times: searched, or a table of changes to it"});
    schema.add("right_tactics", &Self::right_tactics_tree,
               {.is_tree = true,
                .check_tree = [](const std::string& given) { read_tactics(or_searched(given)); },
                .help = "Other tactics for the right; none for the same"});
    schema.add("arena", &Self::arena_tree,
               {.is_tree = true,
                .check_tree = [](const std::string& given) { read_match_arena(given); },
                .help = "Polygons and platforms of your own, or one of " +
                        joined(builtin_match_arenas())});
    schema.add("rounds_to_win", &Self::rounds_to_win,
               {.min = 1,
                .max = 10,
                .help = "A match has up to twice this many, less one; set duration_s to suit"});
    schema.add(
        "round_limit_s", &Self::round_limit_s,
        {.unit = "s", .min = 1, .max = 3600, .help = "A round that lasts this long is no one's"});
    schema.add("interval_s", &Self::interval_s,
               {.unit = "s", .max = 10, .help = "After each round, while the loser's halves fall"});
    schema.add("mirror_right", &Self::mirror_right,
               {.help = "The right seat observes and acts in a mirror, as if it were the left"});
    schema.include(&Self::guard);
    schema.include(&Self::combat);
    schema.include(&Self::duellist);
  }

  void prepare(Assets& /*assets*/) {
    combat.arena = std::make_shared<MatchArena>(read_match_arena(arena_tree));
    combat.arena->check_room_for(combat.build().size_m);
    duellist.combat = combat;
    tactics = {read_tactics(tactics_tree),
               read_tactics(right_tactics_tree.empty() ? tactics_tree : right_tactics_tree)};
  }

 private:
  static std::string or_searched(const std::string& tree) {
    return tree.empty() ? "searched" : tree;
  }
};

}  // namespace feelbench::sword
