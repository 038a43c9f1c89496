#pragma once

#include <cstdint>
#include <vector>

namespace feelbench {

/// A thin plate that is pulled smooth, while each sample holds it within half a level.
///
/// It minimises the sum of stiffness x (uxx² + 2 uxy² + uyy²), by projected gradient descent
/// with Nesterov's momentum. Everything is in levels.
class ThinPlate {
 public:
  /// Rows are padded to a multiple of this, which any vector's length divides.
  static constexpr std::int64_t kRowAlignment = 64;

  /// A value for each sample, with spare rows above and below.
  class Field {
   public:
    Field(std::int64_t stride, std::int64_t rows, float value);
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;

    float* operator[](std::int64_t row) { return first_ + row * stride_; }
    const float* operator[](std::int64_t row) const { return first_ + row * stride_; }

   private:
    std::int64_t stride_;
    std::vector<float> values_;
    float* first_;
  };

  ThinPlate(std::int64_t column_count, std::int64_t row_count);

  /// Call once `samples` and `stiffness` are filled in.
  void relax(int iterations);

  std::int64_t columns;
  std::int64_t rows;
  std::int64_t stride;
  Field samples;
  Field stiffness;  ///< 0 or 1. It must be 0 all round the edge.

  /// The plate's height above the floor of each sample's range, from 0 to 1. Floats resolve this
  /// far more finely than the height itself.
  Field lift;

  // The descent's own state.
  Field lead;    ///< The lift, carried on by its momentum.
  Field strain;  ///< The gradient of the energy for the samples themselves.
};

}  // namespace feelbench
