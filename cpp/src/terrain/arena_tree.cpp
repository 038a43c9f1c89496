#include "terrain/arena_tree.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/settings.hpp"
#include "core/text.hpp"
#include "core/tree.hpp"
#include "terrain/compose.hpp"
#include "terrain/shapes.hpp"

namespace feelbench {
namespace {

/// Each bump is one. Every sample of an arena costs a visit to all of them.
constexpr int kMostShapes = 1000;

About length_range() { return {.unit = "m", .min = 0.001, .max = 1e4}; }
About from_zero() { return {.unit = "m", .max = 1e4}; }
About either_way() { return {.unit = "m", .min = -1e4, .max = 1e4}; }
About any_direction() { return {.unit = "deg", .min = -360, .max = 360}; }

/// Gives a plain struct the declare() that a Schema needs.
template <class Plain>
struct Declared : Plain {
  static void declare(Schema<Declared>& schema);

  template <class Member>
  static void add(Schema<Declared>& schema, const char* name, Member Plain::* member,
                  const About& about) {
    schema.template add<Member>(name, member, about);
  }
};

template <>
void Declared<Bowl>::declare(Schema<Declared>& schema) {
  add(schema, "radius_m", &Bowl::radius_m, length_range());
  add(schema, "height_m", &Bowl::height_m, either_way());
  add(schema, "power", &Bowl::power, {.min = 1, .max = 100});
}

template <>
void Declared<Dome>::declare(Schema<Declared>& schema) {
  add(schema, "radius_m", &Dome::radius_m, length_range());
  add(schema, "height_m", &Dome::height_m, either_way());
}

template <>
void Declared<Bumps>::declare(Schema<Declared>& schema) {
  add(schema, "count", &Bumps::count, {.min = 1, .max = 100});
  add(schema, "ring_m", &Bumps::ring_m, from_zero());
  add(schema, "radius_m", &Bumps::radius_m, length_range());
  add(schema, "height_m", &Bumps::height_m, either_way());
  add(schema, "profile", &Bumps::profile, {.choices = {"cubic", "gaussian"}});
}

template <>
void Declared<Ramp>::declare(Schema<Declared>& schema) {
  add(schema, "length_m", &Ramp::length_m, length_range());
  add(schema, "width_m", &Ramp::width_m, length_range());
  add(schema, "height_m", &Ramp::height_m, either_way());
  add(schema, "direction_deg", &Ramp::direction_deg, any_direction());
}

template <>
void Declared<Wall>::declare(Schema<Declared>& schema) {
  add(schema, "height_m", &Wall::height_m, either_way());
  add(schema, "run_m", &Wall::run_m, length_range());
  add(schema, "thickness_m", &Wall::thickness_m, from_zero());
  add(schema, "direction_deg", &Wall::direction_deg, any_direction());
  add(schema, "radius_m", &Wall::radius_m, from_zero());
}

template <>
void Declared<Hole>::declare(Schema<Declared>& schema) {
  add(schema, "radius_m", &Hole::radius_m, length_range());
}

template <>
void Declared<Move>::declare(Schema<Declared>& schema) {
  add(schema, "x_m", &Move::x_m, either_way());
  add(schema, "y_m", &Move::y_m, either_way());
  add(schema, "z_m", &Move::z_m, either_way());
}

template <>
void Declared<Scale>::declare(Schema<Declared>& schema) {
  add(schema, "x", &Scale::x, {.min = 0.001, .max = 1000});
  add(schema, "y", &Scale::y, {.min = 0.001, .max = 1000});
  add(schema, "z", &Scale::z, {.min = -1000, .max = 1000});
}

enum class Word : std::uint8_t {
  add,
  min,
  max,
  move,
  scale,
  bowl,
  dome,
  bumps,
  ramp,
  wall,
  hole,
  heightmap
};

const std::vector<std::string>& words() {
  static const std::vector<std::string> names = {"add",   "min",  "max",  "move",
                                                 "scale", "bowl", "dome", "bumps",
                                                 "ramp",  "wall", "hole", "heightmap"};
  return names;
}

/// The leaves of a table, as a struct. Its other entries go to `nested`, if that is given.
template <class Plain>
Plain settings_of(const Tree& table, std::vector<const Tree*>* nested = nullptr) {
  if (table.kind != Tree::Kind::table) {
    throw BadInput("its settings go in a table, which may be empty");
  }
  std::vector<Setting> settings;
  for (const Tree& child : table.children) {
    if (child.kind == Tree::Kind::leaf) {
      settings.push_back({child.name, child.value});
    } else if (nested != nullptr) {
      nested->push_back(&child);
    } else {
      throw BadInput(fmt::format("{} must be a single value", in_quotes(child.name)));
    }
  }
  return read_settings<Declared<Plain>>("setting",
                                        settings);  // NOLINT(*-slicing): it adds no data.
}

// NOLINTBEGIN(misc-no-recursion): a tree's depth is bounded when it is accepted.
class ArenaReader {
 public:
  explicit ArenaReader(SamplerPtr image) : image_(std::move(image)) {}

  SamplerPtr read(const Tree& tree) {
    try {
      SamplerPtr terrain = read_shape(tree);
      if (image_ && !used_image_) {
        throw BadInput(R"(it leaves out the heightmap; put "heightmap" among its shapes)");
      }
      return terrain;
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("{}: {}", joined(trail_, "."), error.what()));
    }
  }

 private:
  /// A bare name, or a table with one name in it.
  SamplerPtr read_shape(const Tree& tree) {
    if (tree.kind == Tree::Kind::leaf) {
      return read_named({.name = to_text(tree.value), .kind = Tree::Kind::table});
    }
    if (tree.kind == Tree::Kind::list || tree.children.size() != 1) {
      throw BadInput("expected one shape, such as bowl; to have several, list them under add");
    }
    return read_named(tree.children.front());
  }

  SamplerPtr read_named(const Tree& entry) {
    const std::size_t word = find_name("shape", entry.name, words());
    trail_.push_back(words()[word]);
    SamplerPtr terrain = build(static_cast<Word>(word), entry);
    trail_.pop_back();
    return terrain;
  }

  SamplerPtr build(Word word, const Tree& entry) {
    switch (word) {
      case Word::add:
        return combine(Combination::add, read_list(entry));
      case Word::min:
        return combine(Combination::min, read_list(entry));
      case Word::max:
        return combine(Combination::max, read_list(entry));
      case Word::move:
        return read_placed(entry, moved);
      case Word::scale:
        return read_placed(entry, scaled);
      case Word::bowl:
        return read_plain<Bowl>(entry);
      case Word::dome:
        return read_plain<Dome>(entry);
      case Word::bumps:
        return read_plain<Bumps>(entry);
      case Word::ramp:
        return read_plain<Ramp>(entry);
      case Word::wall:
        return read_plain<Wall>(entry);
      case Word::hole:
        return read_plain<Hole>(entry);
      case Word::heightmap:
        break;
    }
    if (!image_ || entry.kind != Tree::Kind::table || !entry.children.empty()) {
      throw BadInput(
          "it has no settings, and stands for the image that the heightmap parameter gives");
    }
    used_image_ = true;
    return image_;
  }

  template <class Plain>
  SamplerPtr read_plain(const Tree& entry) {
    const auto plain = settings_of<Plain>(entry);
    if constexpr (std::is_same_v<Plain, Bumps>) {
      shapes_ += plain.count - 1;
    }
    if (++shapes_ > kMostShapes) {
      throw BadInput(fmt::format("an arena can have up to {} shapes and bumps", kMostShapes));
    }
    return make_shape(plain);
  }

  template <class Placing>
  SamplerPtr read_placed(const Tree& entry, SamplerPtr (*place)(SamplerPtr, Placing)) {
    std::vector<const Tree*> nested;
    const auto placing = settings_of<Placing>(entry, &nested);
    if (nested.size() != 1) {
      throw BadInput("it takes one shape beside its settings, such as bowl = {}");
    }
    return place(read_named(*nested.front()), placing);
  }

  std::vector<SamplerPtr> read_list(const Tree& entry) {
    if (entry.kind != Tree::Kind::list || entry.children.empty()) {
      throw BadInput("it takes a list of one shape or more");
    }
    std::vector<SamplerPtr> parts;
    const std::string word = trail_.back();
    for (const Tree& child : entry.children) {
      trail_.back() = fmt::format("{}[{}]", word, parts.size());
      parts.push_back(read_shape(child));
    }
    return parts;
  }

  SamplerPtr image_;
  bool used_image_ = false;
  int shapes_ = 0;
  std::vector<std::string> trail_ = {"arena"};  ///< The way to what is being read, for errors.
};
// NOLINTEND(misc-no-recursion)

}  // namespace

SamplerPtr read_arena(const std::string& canonical_tree, const SamplerPtr& image) {
  return ArenaReader(image).read(parse_tree(canonical_tree));
}

}  // namespace feelbench
