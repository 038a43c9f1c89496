#include "viewer/readout.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>

#include "core/text.hpp"
#include "files/measures.hpp"
#include "viewer/controls.hpp"
#include "viewer/painter.hpp"

namespace feelbench::viewer {
namespace {

void draw_keys(const Session& session) {
  const ScenarioType& type = session.recorder().plan().type();
  const std::vector<std::size_t>& people = session.setup().people;
  ImGui::PushTextWrapPos();
  show_text(type.help);
  ImGui::Separator();
  for (std::size_t person = 0; person < people.size(); ++person) {
    for (const std::string& line :
         Controls::help(type.seats[people[person]], person, people.size())) {
      show_text(people.size() > 1 ? fmt::format("{} {}", person + 1, line) : line);
    }
  }
  if (people.empty()) {
    show_text("You are watching. To play, choose a seat for person 1.");
  }
  ImGui::Separator();
  show_text("P pause   N next frame   M slow motion\nR restart   Tab hide panels   Esc quit");
  ImGui::PopTextWrapPos();
}

/// On the same line, ending this far from its start.
void show_to(float right_px, const std::string& text) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(
      std::max(ImGui::GetCursorPosX(), right_px - ImGui::CalcTextSize(text.c_str()).x));
  show_text(text);
}

void draw_metrics(const Session& session) {
  const std::vector<Metric> measures = measures_of(session.recorder().plan().type());
  constexpr float kOwnPx = 220;
  constexpr float kGhostPx = 305;
  std::vector<double> own;
  std::vector<double> ghosts;
  read_measures(session.recorder().episode().result(), own);
  if (session.ghost() != nullptr) {
    read_measures(session.ghost()->episode().result(), ghosts);
  }
  for (std::size_t i = 0; i < measures.size(); ++i) {
    show_text(measures[i].name);
    if (ImGui::IsItemHovered() && !measures[i].help.empty()) {
      ImGui::BeginTooltip();
      show_text(measures[i].help);
      ImGui::EndTooltip();
    }
    show_to(kOwnPx, shown(measures[i], own[i]));
    if (!ghosts.empty()) {
      ImGui::PushStyleColor(ImGuiCol_Text, imgui_colour(mixed(kGhostColour, Canvas::kPaper, 0.5)));
      show_to(kGhostPx, shown(measures[i], ghosts[i]));
      ImGui::PopStyleColor();
    }
  }
}

void draw_graph(const char* title, std::span<const float> times_ms) {
  constexpr float kHeightPx = 58;
  constexpr float kLeastScaleMs = 20;
  const float longest_ms = times_ms.empty() ? 0 : std::ranges::max(times_ms);
  show_text(fmt::format("{}: to {:.1f} ms", title, longest_ms));
  ImGui::PushID(title);
  ImGui::PlotHistogram("", times_ms.data(), static_cast<int>(times_ms.size()), 0, nullptr, 0,
                       std::max(kLeastScaleMs, longest_ms),
                       {ImGui::GetContentRegionAvail().x, kHeightPx});
  ImGui::PopID();
}

}  // namespace

void show_text(const std::string& text) { ImGui::TextUnformatted(text.c_str()); }

std::string ghost_name(std::span<const Setting> ghost) {
  std::vector<std::string> settings;
  for (const auto& [name, value] : ghost) {
    settings.push_back(name + "=" + to_text(value));
  }
  return settings.empty() ? "none" : joined(settings);
}

void draw_readout(const Session& session, std::span<const float> painting_ms) {
  constexpr float kShare = 0.375F;
  const float column_px = ImGui::GetContentRegionAvail().x * kShare;
  ImGui::BeginChild("keys", {column_px, 0});
  draw_keys(session);
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginChild("metrics", {column_px, 0});
  draw_metrics(session);
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginChild("graphs");
  const std::span<const double> frames_s = session.recorder().frames_s();
  std::vector<float> frames_ms(painting_ms.size());
  std::ranges::transform(frames_s.last(std::min(frames_s.size(), frames_ms.size())),
                         frames_ms.begin(),
                         [](double frame_s) { return static_cast<float>(1000 * frame_s); });
  draw_graph("Game's frames", frames_ms);
  draw_graph("Painting", painting_ms);
  ImGui::EndChild();
}

}  // namespace feelbench::viewer
