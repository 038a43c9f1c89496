#pragma once

#include <optional>

#include "terrain/stencil.hpp"
#include "terrain/workers.hpp"

namespace feelbench {

/// The step that the heights were rounded to: 257 for an 8-bit map saved with 16 bits, or 1/255 for
/// one divided into floats. Floats that lie on no such ladder have none.
std::optional<double> level_of(const HeightView& heights);

/// Writes the normals of the smoothest surface that rounds to these heights.
void dequantize(const HeightView& heights, double level, const NormalOptions& options,
                const NormalWriter& writer, const Workers& workers);

}  // namespace feelbench
