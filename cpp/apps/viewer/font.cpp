#include "viewer/font.hpp"

#ifdef FEELBENCH_FONT
asm(".pushsection .rodata\n"
    ".hidden feelbench_font, feelbench_font_bytes\n"
    ".global feelbench_font, feelbench_font_bytes\n"
    "feelbench_font: .incbin \"" FEELBENCH_FONT
    "\"\n"
    "1: .balign 4\n"
    "feelbench_font_bytes: .int 1b - feelbench_font\n"
    ".popsection");

extern "C" char feelbench_font;  // NOLINT(*-non-const-global-variables): ImGui only reads it.
extern "C" const int feelbench_font_bytes;  // NOLINT(readability-identifier-naming)
#endif

namespace feelbench::viewer {

void add_font([[maybe_unused]] ImFontAtlas& atlas) {
#ifdef FEELBENCH_FONT
  constexpr float kHeightPx = 15;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  // One texel to a pixel, since the software renderer does not filter.
  config.OversampleH = 1;
  config.PixelSnapH = true;
  atlas.AddFontFromMemoryTTF(&feelbench_font, feelbench_font_bytes, kHeightPx, &config);
#endif
}

}  // namespace feelbench::viewer
