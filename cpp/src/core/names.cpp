#include "core/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <utility>

#include "core/text.hpp"

namespace feelbench {
namespace {

/// Edits that turn `a` into `b`, where swapping two neighbours counts as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    cost[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      cost[i][j] = std::min({replaced, cost[i - 1][j] + 1, cost[i][j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

/// What other engines and libraries call a thing, and what feelbench does.
struct ForeignName {
  std::string_view foreign;
  std::string_view own;
  std::string_view difference;  ///< If the value cannot be carried over as it is.
};

constexpr std::string_view kNotSteps = " It is in seconds, and not in steps.";
constexpr std::string_view kNotLength = " It is the rate of the steps, and not their length.";
constexpr std::array<ForeignName, 12> kForeignNames = {{
    {"static", "fixed"},
    {"max_episode_steps", "duration_s", kNotSteps},
    {"max_steps", "duration_s", kNotSteps},
    {"time_limit", "duration_s"},
    {"frame_rate", "fps"},
    {"framerate", "fps"},
    {"rate", "fps"},
    {"timestep", "physics_hz", kNotLength},
    {"time_step", "physics_hz", kNotLength},
    {"fixed_dt", "physics_hz", kNotLength},
    {"pybullet", "bullet"},
    {"ccd", "continuous"},
}};

/// Whether two names that are spelt much alike have opposite meanings.
bool are_opposite(std::string_view a, std::string_view b) {
  const auto is_negation = [](std::string_view longer, std::string_view shorter) {
    return (longer.starts_with("un") && longer.substr(2) == shorter) ||
           (longer.starts_with("min_") && shorter.starts_with("max_"));
  };
  return is_negation(a, b) || is_negation(b, a);
}

/// Asks whether a name was meant. A guess from afar would mislead, so there may be none.
std::optional<std::string> hint_for(std::string_view typed, std::span<const std::string> names) {
  constexpr std::size_t kLongestName = 64;
  constexpr std::size_t kShortestStem = 4;
  constexpr std::size_t kLettersToASlip = 4;
  for (const auto& [foreign, own, difference] : kForeignNames) {
    if (typed == foreign && std::ranges::count(names, own) > 0) {
      return fmt::format("did you mean {}?{}", in_quotes(own), difference);
    }
  }
  typed = typed.substr(0, kLongestName);
  const auto distance = [&](const std::string& name) {
    // A name typed without its unit, or with another, is as near as one with a single slip.
    const std::string lower = lowercase(name);
    const std::size_t edits = edit_distance(typed, lower);
    const bool is_stem = typed.size() >= kShortestStem && lower.find(typed) != std::string::npos;
    const bool has_more = lower.size() >= kShortestStem && typed.starts_with(lower + "_");
    return std::pair(is_stem || has_more ? 1 : edits, edits);
  };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  const std::size_t most_slips = std::max<std::size_t>(1, (typed.size() + 1) / kLettersToASlip);
  if (nearest == names.end() || distance(*nearest).first > most_slips ||
      are_opposite(typed, *nearest)) {
    return std::nullopt;
  }
  return fmt::format("did you mean {}?", in_quotes(*nearest));
}

}  // namespace

BadInput unknown_name(std::string_view kind, std::string_view name,
                      std::span<const std::string> names) {
  constexpr std::size_t kMostBesideAHint = 8;
  constexpr std::size_t kMostListed = 24;
  std::string message = fmt::format("unknown {} {}", kind, in_quotes(name));
  const std::optional<std::string> hint = hint_for(lowercase(trimmed(name)), names);
  if (hint) {
    message += "; " + *hint;
  }
  if (hint ? names.size() > 1 && names.size() <= kMostBesideAHint : !names.empty()) {
    const auto listed = names.first(std::min(names.size(), kMostListed));
    const std::size_t rest = names.size() - listed.size();
    message += fmt::format(" (valid: {}{})", printable(joined(listed)),
                           rest > 0 ? fmt::format(" and {} more", rest) : "");
  }
  return BadInput{message};
}

std::size_t find_name(std::string_view kind, std::string_view name,
                      std::span<const std::string> names) {
  const std::string word = lowercase(trimmed(name));
  const auto found = std::ranges::find_if(names, [&](const std::string& it) {
    return it.size() == word.size() && lowercase(it) == word;
  });
  if (found == names.end()) {
    throw unknown_name(kind, name, names);
  }
  return static_cast<std::size_t>(found - names.begin());
}

std::size_t find_parameter(std::string_view name, std::span<const Parameter> parameters) {
  const std::string word = lowercase(trimmed(name));
  if (word == "script") {
    throw BadInput(
        "script is not a parameter; it is an argument of fb.run and fb.sweep, and the [[script]] "
        "entries of a scenario file");
  }
  if (word == "seed" || word == "seeds" || word == "first_seed") {
    throw BadInput(word +
                   " is not a parameter; seeds and first_seed are flags of run, arguments of "
                   "fb.sweep, and keys at the top of a scenario file");
  }
  return find_name("parameter", name, names_of(parameters));
}

}  // namespace feelbench
