#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "feelbench/parameter.hpp"

// A tree parameter holds a string: empty for none, a bare name, or JSON in a canonical form.

namespace feelbench {

/// Nested data, such as an arena.
struct Tree {
  enum class Kind : std::uint8_t { leaf, list, table };

  std::string name;  ///< Its key in the table above it, in lower case.
  Kind kind = Kind::leaf;
  Value value;                 ///< A leaf's.
  std::vector<Tree> children;  ///< A table's are sorted by name.
};

/// What a tree parameter holds for this JSON or bare name. Texts that differ only in spacing, key
/// order, the case of keys or the spelling of numbers give the same string. Throws BadInput.
std::string canonical_tree(std::string_view parameter, std::string_view text);

/// Reads what canonical_tree() gave. A bare name is a leaf.
Tree parse_tree(const std::string& canonical);

/// Whether a tree's text is JSON, rather than a bare name.
bool is_nested(std::string_view text);

/// A tree's cell in a result table: a bare name as it is, and anything else as its content hash.
std::string tree_cell(const std::string& canonical);

/// Cuts a comma-separated list of trees at the commas that lie outside their brackets.
std::vector<std::string_view> split_trees(std::string_view text);

}  // namespace feelbench
