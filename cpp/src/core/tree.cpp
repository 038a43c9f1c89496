#include "core/tree.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "feelbench/error.hpp"

namespace feelbench {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kLongestTree = 100'000;
constexpr int kDeepestTree = 64;

/// Watches the parser, to bound the depth, fold the case of keys and make every number a double.
class Canoniser {
 public:
  explicit Canoniser(std::string_view parameter) : parameter_(parameter) {}

  bool operator()(int depth, Json::parse_event_t event, Json& parsed) {
    if (depth > kDeepestTree) {
      throw BadInput(fmt::format("{} can nest up to {} deep", parameter_, kDeepestTree));
    }
    if (event == Json::parse_event_t::object_start) {
      keys_.emplace_back();
    } else if (event == Json::parse_event_t::key) {
      claim(parsed.get<std::string>());
    } else if (event == Json::parse_event_t::object_end) {
      keys_.pop_back();
      Json folded = Json::object();
      for (const auto& [key, child] : parsed.items()) {
        folded[lowercase(key)] = std::move(child);
      }
      parsed = std::move(folded);
    } else if (event == Json::parse_event_t::value && parsed.is_number()) {
      parsed = parsed.get<double>() + 0.0;  // Adding zero turns -0 into 0.
    }
    return true;
  }

 private:
  void claim(const std::string& key) {
    if (!keys_.back().insert(lowercase(key)).second) {
      throw BadInput(fmt::format("{} has {} twice in one table", parameter_, in_quotes(key)));
    }
  }

  std::string_view parameter_;
  std::vector<std::set<std::string>> keys_;
};

// NOLINTNEXTLINE(misc-no-recursion): no deeper than kDeepestTree.
Tree tree_of(std::string name, const Json& json) {
  Tree tree{.name = std::move(name)};
  if (json.is_structured()) {
    tree.kind = json.is_array() ? Tree::Kind::list : Tree::Kind::table;
    for (const auto& [key, child] : json.items()) {
      tree.children.push_back(tree_of(json.is_array() ? "" : key, child));
    }
  } else if (json.is_number()) {
    tree.value = json.get<double>();
  } else {
    tree.value = json.is_string() ? json.get<std::string>() : json.dump();
  }
  return tree;
}

}  // namespace

bool is_nested(std::string_view text) { return text.starts_with('{') || text.starts_with('['); }

std::string canonical_tree(std::string_view parameter, std::string_view text) {
  if (text.size() > kLongestTree) {
    throw BadInput(fmt::format("{} can have up to {} characters", parameter, kLongestTree));
  }
  text = trimmed(text);
  if (!is_nested(text)) {
    const std::string name = lowercase(printable(text));
    return name == "none" ? "" : name;
  }
  const Json json = Json::parse(text, Canoniser(parameter), false);
  if (json.is_discarded()) {
    throw BadInput(fmt::format(
        R"({} must be a name, or JSON with finite numbers such as {{"name": {{"size": 1}}}}, not {})",
        parameter, in_quotes(text)));
  }
  return json.dump();
}

Tree parse_tree(const std::string& canonical) {
  return is_nested(canonical) ? tree_of("", Json::parse(canonical)) : Tree{.value = canonical};
}

std::string tree_cell(const std::string& canonical) {
  return is_nested(canonical) ? hash_text(hash_bytes(std::as_bytes(std::span(canonical))))
                              : canonical;
}

std::vector<std::string_view> split_trees(std::string_view text) {
  std::vector<std::string_view> trees;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += static_cast<int>(text[i] == '{' || text[i] == '[');
    depth -= static_cast<int>(text[i] == '}' || text[i] == ']');
    if (text[i] == ',' && depth == 0) {
      trees.push_back(trimmed(text.substr(start, i - start)));
      start = i + 1;
    }
  }
  trees.push_back(trimmed(text.substr(start)));
  return trees;
}

}  // namespace feelbench
