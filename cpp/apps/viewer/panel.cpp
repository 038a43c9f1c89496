#include "viewer/panel.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "scenario/conditions.hpp"
#include "viewer/readout.hpp"

namespace feelbench::viewer {
namespace {

constexpr float kWidgetPx = 170;
constexpr float kSliderPx = 84;  // Its value takes the rest of a widget's width.

/// The index that was picked, if one was.
std::optional<std::size_t> menu(const std::string& label, const std::string& shown,
                                const std::vector<std::string>& choices) {
  std::optional<std::size_t> picked;
  if (ImGui::BeginCombo(label.c_str(), shown.c_str())) {
    for (std::size_t i = 0; i < choices.size(); ++i) {
      picked = ImGui::Selectable(choices[i].c_str(), choices[i] == shown) ? i : picked;
    }
    ImGui::EndCombo();
  }
  return picked;
}

/// A parameter in Python may have no range of its own. Its slider then stays near its default.
std::pair<double, double> slider_range(const Parameter& parameter, double usual) {
  constexpr double kUnbounded = 1e15;
  constexpr double kDefaults = 4;
  const double reach = kDefaults * (usual == 0 ? 1 : std::abs(usual));
  const double near_low = usual > 0 ? 0 : -reach;
  return {parameter.min > -kUnbounded ? parameter.min : near_low,
          parameter.max < kUnbounded ? parameter.max : reach};
}

/// The value stands beside the track, where the handle cannot hide it. True once it is settled on.
bool track(const std::string& name, double& value, std::pair<double, double> range,
           const std::string& unit, int decimals, ImGuiSliderFlags flags) {
  const std::string hidden = fmt::format("##%.{}f", decimals);
  const float left_px = ImGui::GetCursorPosX();
  ImGui::SetNextItemWidth(kSliderPx);
  ImGui::SliderScalar(("##" + name).c_str(), ImGuiDataType_Double, &value, &range.first,
                      &range.second, hidden.c_str(), flags);
  const bool is_settled = ImGui::IsItemDeactivatedAfterEdit();
  ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  show_text(fmt::format(
      std::abs(value) < 100 ? fmt::runtime("{:.4g} {}") : fmt::runtime("{:.0f} {}"), value, unit));
  ImGui::SameLine();
  ImGui::SetCursorPosX(
      std::max(ImGui::GetCursorPosX(), left_px + kWidgetPx + ImGui::GetStyle().ItemInnerSpacing.x));
  show_text(name);
  return is_settled;
}

bool slider(const Parameter& parameter, double& value, int decimals) {
  constexpr double kWideRange = 10;  // In defaults. Past it, the slider is logarithmic.
  const double usual = parse_number(to_text(parameter.default_value)).value_or(0);
  const auto [low, high] = slider_range(parameter, usual);
  const bool is_wide = low >= 0 && usual > 0 && high > kWideRange * usual;
  return track(parameter.name, value, {low, high}, parameter.unit, decimals,
               is_wide ? ImGuiSliderFlags_Logarithmic : 0);
}

/// True once a new value has been settled on.
bool widget(const Parameter& parameter, Value& value) {
  if (auto* flag = std::get_if<bool>(&value)) {
    return ImGui::Checkbox(parameter.name.c_str(), flag);
  }
  if (parameter.type == ValueType::choice) {
    const auto picked = menu(parameter.name, to_text(value), parameter.choices);
    value = picked ? parameter.choices[*picked] : value;
    return picked.has_value();
  }
  if (auto* whole = std::get_if<std::int64_t>(&value)) {
    constexpr double kLargest = 1e18;
    auto number = static_cast<double>(*whole);
    const bool is_settled = slider(parameter, number, 0);
    *whole = std::llround(std::clamp(number, -kLargest, kLargest));
    return is_settled;
  }
  if (auto* real = std::get_if<double>(&value)) {
    return slider(parameter, *real, parameter.min >= 1 ? 2 : 4);
  }
  ImGui::InputTextWithHint(parameter.name.c_str(), "none", &std::get<std::string>(value));
  return ImGui::IsItemDeactivatedAfterEdit();
}

void show_help(const Parameter& parameter) {
  constexpr float kWidthPx = 380;
  std::string text = parameter.help;
  if (parameter.is_number()) {
    text += fmt::format("\nFrom {:.10g} to {:.10g} {}. Ctrl-click to type.", parameter.min,
                        parameter.max, parameter.unit);
  }
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(kWidthPx);
  show_text(text + "\nRight-click for the default.");
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void draw_clock(Session& session) {
  if (ImGui::Button(session.paused ? "Go on###pause" : "Pause###pause")) {
    session.paused = !session.paused;
  }
  ImGui::SameLine();
  if (ImGui::Button("Step")) {
    session.step();
  }
  ImGui::SameLine();
  if (ImGui::Button("Restart")) {
    session.restart();
  }
  constexpr double kSlowest = 0.05;
  constexpr double kFastest = 1;
  track("speed", session.speed, {kSlowest, kFastest}, "", 2, ImGuiSliderFlags_AlwaysClamp);
}

}  // namespace

void Panel::draw(Session& session) {
  ImGui::PushItemWidth(kWidgetPx);
  draw_clock(session);
  if (std::exchange(restarts_, session.restarts()) != session.restarts()) {
    values_ = session.recorder().point().values;
  }
  draw_seats(session);
  draw_ghost(session);
  ImGui::InputText("##path", &path_);
  ImGui::SameLine();
  if (ImGui::Button("Save settings")) {
    session.save_settings(path_);
  }
  ImGui::Separator();
  ImGui::InputTextWithHint("##filter", "find a parameter", &filter_);
  ImGui::PopItemWidth();

  ImGui::BeginChild("parameters");
  ImGui::PushItemWidth(kWidgetPx);
  const std::size_t common = Conditions::schema().parameters().size();
  const std::size_t newer = values_.size() - session.recorder().plan().type().newer_parameters;
  if (ImGui::CollapsingHeader("Engine and clock") || !filter_.empty()) {
    draw_parameters(session, 0, common);
    draw_parameters(session, newer, values_.size());
  }
  if (ImGui::CollapsingHeader(session.recorder().plan().type().name.c_str(),
                              ImGuiTreeNodeFlags_DefaultOpen)) {
    draw_parameters(session, common, newer);
  }
  ImGui::PopItemWidth();
  ImGui::EndChild();

  if (std::optional<Setup> setup = std::exchange(changed_, std::nullopt)) {
    session.change(std::move(*setup));
    values_ = session.recorder().point().values;
  }
}

Setup& Panel::changed(const Session& session) {
  return changed_ ? *changed_ : changed_.emplace(session.setup());
}

void Panel::draw_seats(const Session& session) {
  const std::vector<Seat>& seats = session.recorder().plan().type().seats;
  const std::vector<std::size_t>& people = session.setup().people;
  std::vector<std::string> choices = {"watches"};
  std::ranges::transform(seats, std::back_inserter(choices),
                         [](const Seat& seat) { return "plays " + seat.name; });
  for (std::size_t person = 0; person < std::min({kMostPeople, people.size() + 1, seats.size()});
       ++person) {
    const std::string& shown = choices[person < people.size() ? people[person] + 1 : 0];
    if (const auto picked = menu(fmt::format("person {}", person + 1), shown, choices)) {
      std::vector<std::size_t>& seated = changed(session).people;
      seated.resize(std::max(seated.size(), person + 1));
      seated[person] = *picked - 1;
      std::erase(seated, std::size_t{0} - 1);
      seated.erase(std::ranges::unique(seated).begin(), seated.end());
    }
  }
}

void Panel::draw_ghost(const Session& session) {
  std::vector<std::vector<Setting>> ghosts = {{}};
  for (const std::string& engine : Conditions::schema().parameters().front().choices) {
    ghosts.push_back({{"engine", engine}});
  }
  for (const double fps : {15.0, 20.0, 30.0, 60.0, 144.0, 240.0}) {
    ghosts.push_back({{"fps", fps}});
  }
  std::vector<std::string> choices;
  std::ranges::transform(ghosts, std::back_inserter(choices), ghost_name);
  if (const auto picked = menu("ghost", ghost_name(session.setup().ghost), choices)) {
    changed(session).ghost = ghosts[*picked];
  }
}

void Panel::draw_parameters(const Session& session, std::size_t first, std::size_t end) {
  for (std::size_t i = first; i < end; ++i) {
    const Parameter& parameter = session.recorder().plan().type().parameters[i];
    if (parameter.name.find(lowercase(filter_)) == std::string::npos) {
      continue;
    }
    ImGui::BeginGroup();
    const bool is_settled = widget(parameter, values_[i]);
    ImGui::EndGroup();
    if (is_settled) {
      changed(session).set(parameter.name, values_[i]);
    } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
      changed(session).set(parameter.name, std::nullopt);
    } else if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
      show_help(parameter);
    }
  }
}

}  // namespace feelbench::viewer
