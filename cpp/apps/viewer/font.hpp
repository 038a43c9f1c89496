#pragma once

#include <imgui.h>

namespace feelbench::viewer {

/// Adds the font that the build found. With none, the atlas falls back on its own.
void add_font(ImFontAtlas& atlas);

}  // namespace feelbench::viewer
