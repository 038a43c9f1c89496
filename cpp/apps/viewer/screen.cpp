#include "viewer/screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <clocale>
#include <span>
#include <stdexcept>
#include <string_view>

#include "feelbench/error.hpp"
#include "terrain/image.hpp"
#include "viewer/font.hpp"
#include "viewer/mesh.hpp"

namespace feelbench::viewer {
namespace {

template <class Thing>
Thing* made(Thing* thing) {
  if (thing == nullptr) {
    throw std::runtime_error(fmt::format("SDL failed: {}", SDL_GetError()));
  }
  return thing;
}

/// Between a texture and its name in Dear ImGui, which is a pointer or a number by its release.
template <class To, class From>
To recast(From from) {
  return (To)from;  // NOLINT(*-casting, *-cast, *-no-int-to-ptr)
}

/// With no display, SDL would settle for a window that no one can see.
void open_display() {
  const bool is_open = SDL_Init(SDL_INIT_VIDEO) == 0;
  const std::string_view driver = is_open ? SDL_GetCurrentVideoDriver() : "";
  if (!is_open || driver == "offscreen" || driver == "dummy") {
    throw BadInput(
        "there is no display to open a window on; set DISPLAY, or use --screenshot FILE.png");
  }
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // The keys work without it.
}

/// In the locale that Python sets, SDL would write a window's title in a form that X's tools cannot
/// read. This sets a C program's for as long as it lives.
class PlainLocale {
 public:
  // NOLINTBEGIN(concurrency-mt-unsafe)
  PlainLocale() : before_(std::setlocale(LC_CTYPE, nullptr)) { std::setlocale(LC_CTYPE, "C"); }
  ~PlainLocale() { std::setlocale(LC_CTYPE, before_.c_str()); }
  // NOLINTEND(concurrency-mt-unsafe)
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;

 private:
  std::string before_;
};

constexpr std::array<std::pair<ImGuiKey, SDL_Scancode>, 10> kEditingKeys = {
    {{ImGuiKey_LeftArrow, SDL_SCANCODE_LEFT},
     {ImGuiKey_RightArrow, SDL_SCANCODE_RIGHT},
     {ImGuiKey_Home, SDL_SCANCODE_HOME},
     {ImGuiKey_End, SDL_SCANCODE_END},
     {ImGuiKey_Delete, SDL_SCANCODE_DELETE},
     {ImGuiKey_Backspace, SDL_SCANCODE_BACKSPACE},
     {ImGuiKey_Enter, SDL_SCANCODE_RETURN},
     {ImGuiKey_Escape, SDL_SCANCODE_ESCAPE},
     {ImGuiKey_A, SDL_SCANCODE_A},
     {ImGuiKey_V, SDL_SCANCODE_V}}};

/// Newer releases of Dear ImGui take keys as events. Debian 12's reads them from an array.
void pass_key(const SDL_KeyboardEvent& event, ImGuiIO& io) {
  const bool is_down = event.state == SDL_PRESSED;
  const bool has_ctrl = (event.keysym.mod & KMOD_CTRL) != 0;
  const bool has_shift = (event.keysym.mod & KMOD_SHIFT) != 0;
#if IMGUI_VERSION_NUM < 18900
  for (const auto& [key, scancode] : kEditingKeys) {
    io.KeyMap[key] = scancode;
  }
  io.KeysDown[event.keysym.scancode] = is_down;
  io.KeyCtrl = has_ctrl;
  io.KeyShift = has_shift;
#else
  io.AddKeyEvent(ImGuiMod_Ctrl, has_ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, has_shift);
  for (const auto& [key, scancode] : kEditingKeys) {
    if (scancode == event.keysym.scancode) {
      io.AddKeyEvent(key, is_down);
    }
  }
#endif
}

void share_clipboard(ImGuiIO& io) {
  io.GetClipboardTextFn = [](void* /*unused*/) {
    static std::unique_ptr<char, void (*)(void*)> text(nullptr, SDL_free);
    text.reset(SDL_GetClipboardText());
    return static_cast<const char*>(text.get());
  };
}

/// True if it was a press or a release.
bool pass_on(const SDL_Event& event, ImGuiIO& io) {
  switch (event.type) {
    case SDL_MOUSEMOTION:
      io.MousePos = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
      return false;
    case SDL_MOUSEWHEEL:
      io.MouseWheel += static_cast<float>(event.wheel.y);
      return false;
    case SDL_TEXTINPUT:
      io.AddInputCharactersUTF8(event.text.text);
      return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      io.MouseDown[event.button.button == SDL_BUTTON_LEFT ? 0 : 1] =
          event.button.state == SDL_PRESSED;
      return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      pass_key(event.key, io);
      return event.key.repeat == 0 && io.WantTextInput;
    default:
      return false;
  }
}

}  // namespace

Screen::Screen(MapSize size_px) {
  surface_.reset(made(SDL_CreateRGBSurfaceWithFormat(0, static_cast<int>(size_px.columns),
                                                     static_cast<int>(size_px.rows), 32,
                                                     SDL_PIXELFORMAT_RGB888)));
  renderer_.reset(made(SDL_CreateSoftwareRenderer(surface_.get())));
  start_imgui();
}

Screen::Screen(MapSize size_px, const std::string& title) {
  const PlainLocale plain;
  open_display();
  window_.reset(made(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      static_cast<int>(size_px.columns),
                                      static_cast<int>(size_px.rows), SDL_WINDOW_RESIZABLE)));
  // No vsync: it would hold up the input's timestamps, and hide the frames that are emulated.
  renderer_.reset(made(SDL_CreateRenderer(window_.get(), -1, 0)));
  start_imgui();
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer_.get(), &info);
  smooth_edges((info.flags & SDL_RENDERER_SOFTWARE) == 0);
}

void smooth_edges(bool smooth) {
  ImGui::GetStyle().AntiAliasedFill = smooth;
  ImGui::GetStyle().AntiAliasedLines = smooth;
}

Screen::~Screen() { ImGui::DestroyContext(); }

void Screen::start_imgui() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  share_clipboard(io);
  ImGui::GetStyle().Colors[ImGuiCol_WindowBg].w = 1;
  ImGui::GetStyle().AntiAliasedLinesUseTex = false;
  ImGui::GetStyle().FramePadding.y = 2;
  smooth_edges(false);
  add_font(*io.Fonts);
  unsigned char* pixels = nullptr;
  int columns = 0;
  int rows = 0;
  io.Fonts->GetTexDataAsRGBA32(&pixels, &columns, &rows);
  font_.reset(made(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32,
                                     SDL_TEXTUREACCESS_STATIC, columns, rows)));
  SDL_UpdateTexture(font_.get(), nullptr, pixels, 4 * columns);
  SDL_SetTextureBlendMode(font_.get(), SDL_BLENDMODE_BLEND);
  io.Fonts->SetTexID(recast<ImTextureID>(font_.get()));
}

void Screen::handle(const SDL_Event& event) { waiting_.push_back(event); }

void Screen::begin_frame(double since_last_s) {
  ImGuiIO& io = ImGui::GetIO();
  const auto last =
      std::ranges::find_if(waiting_, [&](const SDL_Event& event) { return pass_on(event, io); });
  waiting_.erase(waiting_.begin(), last == waiting_.end() ? last : last + 1);
  int columns = 0;
  int rows = 0;
  SDL_GetRendererOutputSize(renderer_.get(), &columns, &rows);
  io.DisplaySize = {static_cast<float>(columns), static_cast<float>(rows)};
  io.DeltaTime = static_cast<float>(since_last_s);
  pictures_.clear();
  ImGui::NewFrame();
}

ImTextureID Screen::texture_of(const Canvas::Picture& picture) {
  const int rows = static_cast<int>(picture.pixels.size()) / picture.columns;
  SDL_Texture* const texture = made(SDL_CreateTexture(
      renderer_.get(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STATIC, picture.columns, rows));
  pictures_.emplace_back(texture, SDL_DestroyTexture);
  SDL_UpdateTexture(texture, nullptr, picture.pixels.data(), 4 * picture.columns);
  SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
  return recast<ImTextureID>(texture);
}

void Screen::end_frame() {
  ImGui::Render();
  SDL_RenderSetClipRect(renderer_.get(), nullptr);
  SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, SDL_ALPHA_OPAQUE);
  SDL_RenderClear(renderer_.get());
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int i = 0; i < data.CmdListsCount; ++i) {
    render(*data.CmdLists[i]);
  }
  SDL_RenderPresent(renderer_.get());
}

void Screen::abandon_frame() {
  const bool is_smooth = ImGui::GetStyle().AntiAliasedFill;
  ImGui::DestroyContext();
  waiting_.clear();
  start_imgui();
  smooth_edges(is_smooth);
}

void Screen::render(const ImDrawList& list) const {
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const auto [left, top, right, bottom] = command.ClipRect;
    const SDL_Rect clip{static_cast<int>(left), static_cast<int>(top),
                        static_cast<int>(right - left), static_cast<int>(bottom - top)};
    if (clip.w <= 0 || clip.h <= 0) {
      continue;
    }
    SDL_RenderSetClipRect(renderer_.get(), &clip);
    draw_mesh(renderer_.get(), recast<SDL_Texture*>(command.GetTexID()),
              std::span(list.VtxBuffer).subspan(command.VtxOffset),
              std::span(list.IdxBuffer).subspan(command.IdxOffset, command.ElemCount));
  }
}

std::string Screen::png() const {
  const MapSize size{surface_->w, surface_->h};
  std::vector<std::uint8_t> rgb(3 * size.count());
  SDL_ConvertPixels(surface_->w, surface_->h, surface_->format->format, surface_->pixels,
                    surface_->pitch, SDL_PIXELFORMAT_RGB24, rgb.data(), 3 * surface_->w);
  return encode_png(size, rgb);
}

}  // namespace feelbench::viewer
