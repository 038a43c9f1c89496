#pragma once

#include <cstdint>
#include <vector>

namespace feelbench {

/// A thin plate that is pulled smooth, while each sample holds it within half a level.
///
/// It seeks the least sum of stiffness x (uxx² + uyy²), by Douglas-Rachford
/// splitting: smoothing and holding take turns. A smoothing solves for a whole column or row at
/// once, so a wide terrace takes no more turns than a narrow one. Everything is in levels.
class ThinPlate {
 public:
  /// Both sides are padded to a multiple of this, which any vector's length divides.
  static constexpr std::int64_t kAlignment = 64;

  /// A value for each sample, at first 0, with spare rows above and below.
  class Field {
   public:
    Field(std::int64_t column_count, std::int64_t row_count);
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;

    float* operator[](std::int64_t row) { return first_ + row * stride; }
    const float* operator[](std::int64_t row) const { return first_ + row * stride; }

    const std::int64_t columns;
    const std::int64_t rows;
    const std::int64_t stride;

   private:
    std::vector<float> values_;
    float* first_;
  };

  ThinPlate(std::int64_t columns, std::int64_t rows)
      : samples(columns, rows),
        stiffness(columns, rows),
        tethered(columns, rows),
        lift(columns, rows) {}

  /// Finds the lift, once the other fields are filled in.
  void relax();

  Field samples;
  Field stiffness;  ///< 0 or 1. It must be 0 all round the edge.
  Field tethered;   ///< 0 or 1. A tether draws the plate gently towards its sample.

  /// The plate's height above each sample. Floats resolve this far more finely than the height.
  Field lift;
};

}  // namespace feelbench
