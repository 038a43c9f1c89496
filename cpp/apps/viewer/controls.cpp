#include "viewer/controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace feelbench::viewer {
namespace {

/// Left, right, down and up.
using Cross = std::array<SDL_Scancode, 4>;

struct Keys {
  Cross move;
  std::array<SDL_Scancode, 3> buttons;
};

constexpr std::array<Keys, kMostPeople> kKeys = {
    {{{SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_S, SDL_SCANCODE_W},
      {SDL_SCANCODE_SPACE, SDL_SCANCODE_F, SDL_SCANCODE_E}},
     {{SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_DOWN, SDL_SCANCODE_UP},
      {SDL_SCANCODE_RETURN, SDL_SCANCODE_RSHIFT, SDL_SCANCODE_RCTRL}}}};
constexpr Cross kAimKeys = {SDL_SCANCODE_J, SDL_SCANCODE_L, SDL_SCANCODE_K, SDL_SCANCODE_I};
constexpr std::array kPadButtons = {SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_X,
                                    SDL_CONTROLLER_BUTTON_B};

enum class Role : std::uint8_t { move, aim, pointer, trigger, button, none };

Role role_of(const Action& action) {
  if (action.kind == ActionKind::button) {
    return action.name == "draw" || action.name == "fire" ? Role::trigger : Role::button;
  }
  if (action.name.starts_with("pointer_")) {
    return Role::pointer;
  }
  if (action.name.ends_with("_target")) {
    return Role::none;  // A joint's, for policies.
  }
  return action.name.starts_with("stick_") ? Role::aim : Role::move;
}

bool is_upright(const Action& action) { return action.name.ends_with("_y"); }

bool has_role(const Seat& seat, Role role) {
  return std::ranges::count(seat.actions, role, role_of) > 0;
}

Vec2 within_circle(Vec2 v) { return v / std::max(1.0, length(v)); }

/// Finer than a pixel or a thumb, and short in a recording.
double rounded_axis(double value) {
  constexpr double kParts = 10'000;
  return std::round(std::clamp(value, -1.0, 1.0) * kParts) / kParts + 0.0;
}

}  // namespace

Controls::~Controls() {
  for (const Pad& pad : pads_) {
    if (pad.device != nullptr) {
      SDL_GameControllerClose(pad.device);
    }
  }
}

Vec2 Controls::Pad::stick(SDL_GameControllerAxis x) const {
  constexpr double kDeadZone = 0.15;
  const Vec2 tilt{axes[x], -axes[x + 1]};
  return length(tilt) < kDeadZone ? Vec2{} : within_circle(tilt);
}

void Controls::handle(const SDL_Event& event, Session& session) {
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    keys_[event.key.keysym.scancode] = event.type == SDL_KEYDOWN;
    if (session.setup().people.size() == 1 &&
        std::ranges::count(kAimKeys, event.key.keysym.scancode) > 0) {
      mouse_aims_ = false;
    }
  } else if (event.type == SDL_CONTROLLERDEVICEADDED) {
    plug_in(event.cdevice.which, session);
  } else if (event.type >= SDL_CONTROLLERAXISMOTION && event.type <= SDL_CONTROLLERDEVICEREMOVED) {
    take_from_pad(event, session);
  }
}

void Controls::take_from_pad(const SDL_Event& event, Session& session) {
  Pad* const pad = pad_with(event.cdevice.which);
  if (pad == nullptr) {
    return;
  }
  if (event.type == SDL_CONTROLLERAXISMOTION) {
    pad->axes.at(event.caxis.axis) = event.caxis.value / double{SDL_JOYSTICK_AXIS_MAX};
    mouse_aims_ = mouse_aims_ && pads_[0].stick(SDL_CONTROLLER_AXIS_LEFTX) == Vec2{} &&
                  pads_[0].stick(SDL_CONTROLLER_AXIS_RIGHTX) == Vec2{};
  } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    SDL_GameControllerClose(std::exchange(*pad, {}).device);
    session.paused = true;
    session.announce(
        fmt::format("gamepad {} was unplugged; plug it in or use the keys, and press P to go on",
                    pad - pads_.data() + 1));
  } else {
    pad->buttons.set(event.cbutton.button, event.type == SDL_CONTROLLERBUTTONDOWN);
  }
}

void Controls::plug_in(int device, Session& session) {
  Pad* const free = pad_with(-1);
  if (free == nullptr || pad_with(SDL_JoystickGetDeviceInstanceID(device)) != nullptr) {
    return;
  }
  if (SDL_GameController* const opened = SDL_GameControllerOpen(device)) {
    *free = {opened, SDL_JoystickGetDeviceInstanceID(device)};
    session.announce(fmt::format("gamepad {} is plugged in", free - pads_.data() + 1));
  } else {
    session.announce(fmt::format("cannot open a gamepad: {}", SDL_GetError()));
  }
}

Controls::Pad* Controls::pad_with(SDL_JoystickID id) {
  auto* const found = std::ranges::find(pads_, id, &Pad::id);
  return found == pads_.end() ? nullptr : found;
}

void Controls::move_mouse(Vec2 pointer, Vec2 stick) {
  mouse_aims_ = mouse_aims_ || pointer != mouse_pointer_;
  mouse_pointer_ = pointer;
  mouse_stick_ = within_circle(stick);
}

Controls::Hands Controls::hands_of(std::size_t person, std::size_t people, bool moves) const {
  const auto pressed = [&](const Cross& cross) {
    const auto down = [&](std::size_t key) { return keys_[cross[key]] ? 1.0 : 0.0; };
    return Vec2{down(1) - down(0), down(3) - down(2)};
  };
  Hands hands;
  for (std::size_t side = 0; side < kMostPeople; ++side) {
    if (people == 1 || side == person) {
      const Pad& pad = pads_[side];
      hands.move = hands.move + pressed(kKeys[side].move) + pad.stick(SDL_CONTROLLER_AXIS_LEFTX);
      hands.aim = hands.aim + pad.stick(SDL_CONTROLLER_AXIS_RIGHTX);
      hands.draws = hands.draws || pad.axes[SDL_CONTROLLER_AXIS_TRIGGERRIGHT] > 0.5;
      // A thumb that is on the sword's stick cannot reach A.
      hands.buttons[0] = hands.buttons[0] || pad.buttons[SDL_CONTROLLER_BUTTON_LEFTSHOULDER];
      for (std::size_t i = 0; i < hands.buttons.size(); ++i) {
        hands.buttons[i] =
            hands.buttons[i] || keys_[kKeys[side].buttons[i]] || pad.buttons[kPadButtons[i]];
      }
    }
  }
  hands.pointer = hands.aim;
  hands.aim = within_circle(hands.aim + (person + 1 == people ? pressed(kAimKeys) : Vec2{}) +
                            (moves ? Vec2{} : hands.move));
  if (person == 0 && mouse_aims_) {
    hands.aim = hands.aim == Vec2{} ? mouse_stick_ : hands.aim;
    hands.pointer = mouse_pointer_;
  }
  hands.draws = hands.draws || (person == 0 && mouse_down_);
  return hands;
}

void Controls::drive(Session& session) const {
  const std::vector<std::size_t>& people = session.setup().people;
  for (std::size_t person = 0; person < people.size(); ++person) {
    const Seat& seat = session.recorder().plan().type().seats[people[person]];
    const Hands hands = hands_of(person, people.size(), has_role(seat, Role::move));
    std::vector<double> values;
    std::size_t buttons = 0;
    for (const Action& action : seat.actions) {
      if (const Role role = role_of(action); role == Role::trigger) {
        values.push_back(hands.draws || (action.name == "fire" && hands.buttons[1]) ? 1 : 0);
      } else if (role == Role::button) {
        values.push_back(buttons < hands.buttons.size() && hands.buttons[buttons] ? 1 : 0);
        ++buttons;
      } else if (role == Role::none) {
        values.push_back(0);
      } else {
        const Vec2 way = std::array{hands.move, hands.aim, hands.pointer}[static_cast<int>(role)];
        values.push_back(rounded_axis(is_upright(action) ? way.y : way.x));
      }
    }
    session.hold(people[person], values);
  }
}

std::vector<std::string> Controls::help(const Seat& seat, std::size_t person, std::size_t people) {
  const auto named = [&](const char* first, const char* second, const char* both) {
    const char* const own = person == 0 ? first : second;
    return people == 1 ? both : own;
  };
  std::vector<std::string> lines;
  std::size_t buttons = 0;
  for (const Action& action : seat.actions) {
    std::string how;
    if (const Role role = role_of(action); role == Role::move) {
      how = is_upright(action) ? named("S W", "Down Up", "S W, arrows")
                               : named("A D", "Left Right", "A D, arrows");
      how += ", left stick";
    } else if (role == Role::aim && !is_upright(action)) {
      how = fmt::format("{}, right stick", named("mouse", "I J K L", "mouse, I J K L"));
    } else if (role == Role::trigger) {
      how =
          action.name == "draw" ? "mouse drag, right stick + trigger" : "mouse button, F, trigger";
    } else if (role == Role::button && buttons < kPadButtons.size()) {
      how = fmt::format("{}, pad {}", SDL_GetScancodeName(kKeys[person].buttons[buttons]),
                        std::array{"A or LB", "X", "B"}[buttons]);
      ++buttons;
    }
    if (!how.empty()) {
      lines.push_back(
          fmt::format("{}: {}", role_of(action) == Role::aim ? "stick" : action.name, how));
    }
  }
  return lines;
}

}  // namespace feelbench::viewer
