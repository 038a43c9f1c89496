#include "core/tree.hpp"

#include "support/checks.hpp"

namespace feelbench {
namespace {

using testing::HasSubstr;

std::string cell_of(std::string_view text) { return tree_cell(canonical_tree("arena", text)); }

TEST(Trees, HaveOneCellHoweverTheyAreSpelt) {
  const std::string cell = cell_of(R"({"bowl": {"radius_m": 3, "height_m": 0}})");
  EXPECT_THAT(cell, testing::MatchesRegex("h[0-9a-f]{16}"));
  EXPECT_EQ(cell_of(" {\"Bowl\":{\"height_m\":-0.0,\n\"RADIUS_M\":30e-1}}"), cell);
  EXPECT_NE(cell_of(R"({"bowl": {"radius_m": 3, "height_m": 1e-9}})"), cell);
  EXPECT_EQ(cell_of(" Bowl"), "bowl");
  EXPECT_EQ(cell_of("None"), "");
}

TEST(Trees, KeepTheOrderOfLists) {
  const Tree tree = parse_tree(canonical_tree("arena", R"({"add": ["dome", 2]})"));
  const Tree& list = tree.children.at(0);
  EXPECT_EQ(list.name, "add");
  EXPECT_EQ(list.kind, Tree::Kind::list);
  EXPECT_EQ(list.children.at(0).value, Value("dome"));
  EXPECT_EQ(list.children.at(1).value, Value(2.0));
}

TEST(Trees, AreRefusedWhenBrokenAmbiguousOrTooLarge) {
  const auto refused = [](const std::string& text) { return refusal([&] { cell_of(text); }); };
  EXPECT_THAT(refused("{bowl = 1}"), HasSubstr("JSON"));
  EXPECT_THAT(refused(R"({"a": 1e999})"), HasSubstr("finite"));
  EXPECT_THAT(refused(R"({"a": 1, "A": 2})"), HasSubstr("twice"));
  EXPECT_THAT(refused(std::string(50'000, '[')), HasSubstr("nest up to"));
  EXPECT_THAT(refused(std::string(200'000, '[')), HasSubstr("characters"));
}

TEST(Trees, AListOfThemIsCutOnlyAtItsOwnCommas) {
  EXPECT_THAT(split_trees(R"(bowl, {"add": ["a", "b"], "c": 1})"),
              testing::ElementsAre("bowl", R"({"add": ["a", "b"], "c": 1})"));
}

}  // namespace
}  // namespace feelbench
