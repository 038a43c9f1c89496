#include "terrain/normal_options.hpp"

#include "core/settings.hpp"

namespace feelbench {
namespace {

struct TypedOptions {
  NormalMethod method = NormalOptions{}.method;
  YAxis y = NormalOptions{}.y;
  Border border = NormalOptions{}.border;
  double height_scale = NormalOptions{}.height_scale;
  double spacing = NormalOptions{}.spacing;
  int threads = 0;  ///< Until it is given.

  static void declare(Schema<TypedOptions>& schema) {
    using Self = TypedOptions;
    schema.add("method", &Self::method, {.choices = normal_method_names()});
    schema.add("y", &Self::y, {.choices = {"up", "down"}});
    schema.add("border", &Self::border, {.choices = {"one_sided", "wrap"}});
    schema.add("height_scale", &Self::height_scale, {.min = -1e9, .max = 1e9});
    schema.add("spacing", &Self::spacing, {.min = 1e-9, .max = 1e9});
    schema.add("threads", &Self::threads, {.min = 1, .max = 1024});
  }
};

}  // namespace

std::vector<std::string> normal_method_names() {
  return {"central", "sobel", "topwar", "bezier", "dequantize"};
}

NormalOptions parse_normal_options(std::span<const Setting> settings) {
  const auto typed = read_settings<TypedOptions>("option", settings);
  return {.height_scale = typed.height_scale,
          .spacing = typed.spacing,
          .method = typed.method,
          .y = typed.y,
          .border = typed.border,
          .threads = typed.threads > 0 ? std::optional(typed.threads) : std::nullopt};
}

}  // namespace feelbench
