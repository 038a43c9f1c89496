#include "terrain/thin_plate.hpp"

#include <memory>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/thin_plate.cpp"
#include <hwy/foreach_target.h>

// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feelbench::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, ThinPlate::kRowAlignment>;
using Vector = hn::Vec<Floats>;

HWY_INLINE std::int64_t lanes() { return static_cast<std::int64_t>(hn::Lanes(Floats())); }
HWY_INLINE Vector load(const float* from) { return hn::LoadU(Floats(), from); }
HWY_INLINE Vector all(float value) { return hn::Set(Floats(), value); }

HWY_INLINE Vector bend(const float* before, const float* middle, const float* after) {
  return hn::NegMulAdd(all(2), load(middle), hn::Add(load(before), load(after)));
}

HWY_INLINE Vector twist(const float* upper, const float* lower) {
  return hn::Sub(hn::Add(load(upper), load(lower + 1)), hn::Add(load(upper + 1), load(lower)));
}

/// Calls `take(row, column, gradient)` for the bending energy of a field, a vector at a time.
///
/// Only the moments of three rows are held, and the next row's are found before this one is handed
/// over, so `take` may change the field in place.
template <class Take>
HWY_INLINE void for_each_gradient(const ThinPlate& plate, const ThinPlate::Field& field,
                                  const Take& take) {
  const std::int64_t columns = plate.columns;
  const std::int64_t stride = plate.stride;
  ThinPlate::Field moments(stride, 9, 0);
  const auto xx = [&](std::int64_t row) { return moments[(row + 3) % 3]; };
  const auto yy = [&](std::int64_t row) { return moments[3 + (row + 3) % 3]; };
  const auto xy = [&](std::int64_t row) { return moments[6 + (row + 3) % 3]; };
  for (std::int64_t row = 0; row < plate.rows; ++row) {
    const float* next = field[row + 1];
    const float* stiffness = plate.stiffness[row + 1];
    float* const next_xx = xx(row + 1);
    float* const next_yy = yy(row + 1);
    float* const next_xy = xy(row + 1);
    const float* const own_xx = xx(row);
    const float* const own_yy = yy(row);
    const float* const own_xy = xy(row);
    const float* const last_yy = yy(row - 1);
    const float* const last_xy = xy(row - 1);
    for (std::int64_t at = 0; at < columns; at += lanes()) {
      const float* u = next + at;
      const Vector weight = load(stiffness + at);
      const Vector below = hn::Mul(weight, bend(u - stride, u, u + stride));
      hn::StoreU(hn::Mul(weight, bend(u - 1, u, u + 1)), Floats(), next_xx + at);
      hn::StoreU(below, Floats(), next_yy + at);
      hn::StoreU(hn::Mul(weight, twist(u, u + stride)), Floats(), next_xy + at);
      const Vector bends = hn::Add(bend(own_xx + at - 1, own_xx + at, own_xx + at + 1),
                                   bend(last_yy + at, own_yy + at, next_yy + at));
      take(row * stride + at, hn::MulAdd(all(2), twist(last_xy + at - 1, own_xy + at - 1), bends));
    }
  }
}

void find_strain(ThinPlate& plate) {
  float* const strain = plate.strain[0];
  for_each_gradient(plate, plate.samples, [=](std::int64_t at, Vector gradient) HWY_ATTR {
    hn::StoreU(gradient, Floats(), strain + at);
  });
}

void descend(ThinPlate& plate, float step, float momentum) {
  float* const lift = plate.lift[0];
  float* const lead = plate.lead[0];
  const float* const strain = plate.strain[0];
  for_each_gradient(plate, plate.lead, [=](std::int64_t at, Vector gradient) HWY_ATTR {
    const Vector unbound =
        hn::NegMulAdd(all(step), hn::Add(gradient, load(strain + at)), load(lead + at));
    const Vector next = hn::Min(hn::Max(unbound, all(0)), all(1));
    hn::StoreU(hn::MulAdd(all(momentum), hn::Sub(next, load(lift + at)), next), Floats(),
               lead + at);
    hn::StoreU(next, Floats(), lift + at);
  });
}

}  // namespace
}  // namespace feelbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feelbench {
namespace {

/// One over the largest eigenvalue of the biharmonic stencil.
constexpr float kStep = 1.0F / 64;
constexpr std::int64_t kSpareRows = 3;

}  // namespace

HWY_EXPORT(find_strain);
HWY_EXPORT(descend);

ThinPlate::Field::Field(std::int64_t stride, std::int64_t rows, float value)
    : stride_(stride), values_((rows + 2 * kSpareRows) * stride, value), first_(&values_[stride]) {
  constexpr std::size_t kCacheLine = 64;
  void* start = first_;
  std::size_t room = kCacheLine;
  first_ = static_cast<float*>(std::align(kCacheLine, sizeof(float), start, room));
}

ThinPlate::ThinPlate(std::int64_t column_count, std::int64_t row_count)
    : columns(column_count),
      rows(row_count),
      stride((columns + kRowAlignment - 1) / kRowAlignment * kRowAlignment),
      samples(stride, rows, 0),
      stiffness(stride, rows, 0),
      lift(stride, rows, 0.5F),
      lead(stride, rows, 0.5F),
      strain(stride, rows, 0) {}

void ThinPlate::relax(int iterations) {
  HWY_DYNAMIC_DISPATCH(find_strain)(*this);
  for (int iteration = 0; iteration < iterations; ++iteration) {
    const auto age = static_cast<float>(iteration);
    HWY_DYNAMIC_DISPATCH(descend)(*this, kStep, age / (age + 3));
  }
}

}  // namespace feelbench
#endif
