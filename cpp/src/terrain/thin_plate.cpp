#include "terrain/thin_plate.hpp"

#include <algorithm>
#include <array>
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
using Field = ThinPlate::Field;
using Floats = hn::CappedTag<float, ThinPlate::kAlignment>;
using Vector = hn::Vec<Floats>;

HWY_INLINE std::int64_t lanes() { return static_cast<std::int64_t>(hn::Lanes(Floats())); }
HWY_INLINE Vector load(const float* from) { return hn::Load(Floats(), from); }
HWY_INLINE void store(Vector value, float* to) { hn::Store(value, Floats(), to); }
HWY_INLINE Vector all(float value) { return hn::Set(Floats(), value); }

void transpose(const Field& from, Field& to) {
  constexpr std::int64_t kRows = 4;
  std::array<float, kRows * ThinPlate::kAlignment> woven{};
  for (std::int64_t column = 0; column < from.columns; column += lanes()) {
    for (std::int64_t row = 0; row < from.rows; row += kRows) {
      hn::StoreInterleaved4(load(from[row] + column), load(from[row + 1] + column),
                            load(from[row + 2] + column), load(from[row + 3] + column), Floats(),
                            woven.data());
      for (std::int64_t lane = 0; lane < lanes(); ++lane) {
        hwy::CopyBytes<kRows * sizeof(float)>(&woven[kRows * lane], to[column + lane] + row);
      }
    }
  }
}

/// The columns that are solved together.
constexpr std::int64_t kStrip = ThinPlate::kAlignment;

/// L D L' for the columns of a strip.
struct Factors {
  explicit Factors(std::int64_t rows) : near(kStrip, rows), inverse(kStrip, rows) {}

  Field near;  ///< L, one place off its diagonal. Two places off, it follows from D.
  Field inverse;
};

/// Each column of a plate, as a beam of its own.
class Beams {
 public:
  Beams(const Field& samples, const Field& stiffness)
      : stiffness_(stiffness), strain_(samples.columns, samples.rows) {
    const auto moment = [&](std::int64_t row, std::int64_t at) HWY_ATTR {
      const Vector sides = hn::Add(load(samples[row - 1] + at), load(samples[row + 1] + at));
      return hn::Mul(load(stiffness[row] + at),
                     hn::NegMulAdd(all(2), load(samples[row] + at), sides));
    };
    for (std::int64_t row = 0; row < samples.rows; ++row) {
      for (std::int64_t at = 0; at < samples.columns; at += lanes()) {
        const Vector sides = hn::Add(moment(row - 1, at), moment(row + 1, at));
        store(hn::NegMulAdd(all(2), moment(row, at), sides), strain_[row] + at);
      }
    }
  }

  /// Moves the lift to the least sum of its squared move and `weight` x the bending energy. That
  /// is a system with five diagonals.
  void smooth(Field& lift, float weight, Factors& factors) const {
    for (std::int64_t first = 0; first < lift.columns; first += kStrip) {
      eliminate(lift, first, weight, factors);
      substitute(lift, first, weight, factors);
    }
  }

 private:
  HWY_INLINE void eliminate(Field& lift, std::int64_t first, float weight, Factors& factors) const {
    const std::int64_t down = lift.stride;
    for (std::int64_t row = 0; row < lift.rows; ++row) {
      const float* stiffness = stiffness_[row] + first;
      const float* strain = strain_[row] + first;
      float* sum = lift[row] + first;
      float* near = factors.near[row];
      float* inverse = factors.inverse[row];
      for (std::int64_t at = 0; at < kStrip; at += lanes()) {
        const Vector above = hn::Mul(all(weight), load(stiffness + at - down));
        const Vector own = hn::Mul(all(weight), load(stiffness + at));
        const Vector tie =
            hn::NegMulAdd(above, load(near + at - kStrip), hn::Mul(all(-2), hn::Add(above, own)));
        const Vector by_near = hn::Mul(tie, load(inverse + at - kStrip));
        const Vector by_far = hn::Mul(above, load(inverse + at - 2 * kStrip));
        const Vector diagonal = hn::MulAdd(all(weight), load(stiffness + at + down),
                                           hn::MulAdd(all(4), own, hn::Add(all(1), above)));
        const Vector pivot = hn::NegMulAdd(by_near, tie, hn::NegMulAdd(by_far, above, diagonal));
        const Vector given = hn::NegMulAdd(all(weight), load(strain + at), load(sum + at));
        store(hn::NegMulAdd(by_near, load(sum + at - down),
                            hn::NegMulAdd(by_far, load(sum + at - 2 * down), given)),
              sum + at);
        store(by_near, near + at);
        store(hn::Div(all(1), pivot), inverse + at);
      }
    }
  }

  HWY_INLINE void substitute(Field& lift, std::int64_t first, float weight,
                             const Factors& factors) const {
    const std::int64_t down = lift.stride;
    for (std::int64_t row = lift.rows - 1; row >= 0; --row) {
      float* found = lift[row] + first;
      const float* stiffness = stiffness_[row + 1] + first;
      const float* near = factors.near[row + 1];
      const float* inverse = factors.inverse[row];
      for (std::int64_t at = 0; at < kStrip; at += lanes()) {
        const Vector own = hn::NegMulAdd(hn::Mul(all(weight), load(stiffness + at)),
                                         load(found + at + 2 * down), load(found + at));
        store(hn::NegMulAdd(load(near + at), load(found + at + down),
                            hn::Mul(own, load(inverse + at))),
              found + at);
      }
    }
  }

  const Field& stiffness_;
  Field strain_;  ///< The gradient of the energy for the samples themselves.
};

/// The smoothing starts heavy, for wide terraces, and ends light, so that rough ground is held.
float weight_of_turn(int turn, int turns) {
  constexpr float kHeaviest = 150;
  constexpr float kLightest = 0.1F;
  const float left = static_cast<float>(turns - 1 - turn) / static_cast<float>(turns);
  return kLightest + kHeaviest * left * left * left;
}

/// Takes the smoothed lift, and leaves there what to smooth next. `wanted` is the lift as held,
/// plus what is being held back, which is in proportion to the weight.
void hold(ThinPlate& plate, Field& wanted, float weight, float next_weight) {
  constexpr float kOvershoot = 1.8F;
  constexpr float kTether = 0.003F;
  const Vector shrink = all(1 / (1 + kTether * weight) - 1);
  float* const lift = plate.lift[0];
  float* const wants = wanted[0];
  const float* const tethered = plate.tethered[0];
  for (std::int64_t at = 0, end = wanted.rows * wanted.stride; at < end; at += lanes()) {
    const Vector kept = hn::MulAdd(load(tethered + at), shrink, all(1));
    const auto held = [&](Vector it) HWY_ATTR {
      return hn::Min(hn::Max(hn::Mul(it, kept), all(-0.5F)), all(0.5F));
    };
    const Vector before = load(wants + at);
    const Vector free = hn::MulAdd(all(kOvershoot), hn::Sub(load(lift + at), held(before)), before);
    const Vector now = held(free);
    const Vector beyond = hn::Mul(hn::Sub(free, now), all(next_weight / weight));
    store(hn::Add(now, beyond), wants + at);
    store(hn::Sub(now, beyond), lift + at);
  }
}

void relax_here(ThinPlate& plate) {
  constexpr int kTurns = 24;
  const std::int64_t columns = plate.lift.columns;
  const std::int64_t rows = plate.lift.rows;
  Field turned(rows, columns);
  Field turned_stiffness(rows, columns);
  transpose(plate.samples, turned);
  transpose(plate.stiffness, turned_stiffness);
  const Beams down(plate.samples, plate.stiffness);
  const Beams across(turned, turned_stiffness);
  Factors factors(std::max(columns, rows));
  Field wanted(columns, rows);
  for (int turn = 0; turn < kTurns; ++turn) {
    const float weight = weight_of_turn(turn, kTurns);
    if (turn > 0) {
      hold(plate, wanted, weight_of_turn(turn - 1, kTurns), weight);
    }
    down.smooth(plate.lift, weight, factors);
    transpose(plate.lift, turned);
    across.smooth(turned, weight, factors);
    transpose(turned, plate.lift);
  }
}

}  // namespace
}  // namespace feelbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feelbench {
namespace {

constexpr std::int64_t kSpareRows = 2;

std::int64_t padded(std::int64_t count) {
  return (count + ThinPlate::kAlignment - 1) / ThinPlate::kAlignment * ThinPlate::kAlignment;
}

}  // namespace

HWY_EXPORT(relax_here);

ThinPlate::Field::Field(std::int64_t column_count, std::int64_t row_count)
    : columns(column_count),
      rows(row_count),
      stride(padded(columns)),
      values_((padded(rows) + 2 * kSpareRows + 1) * stride) {
  void* start = &values_[kSpareRows * stride];
  std::size_t spare = stride * sizeof(float);
  first_ = static_cast<float*>(std::align(kAlignment * sizeof(float), 0, start, spare));
}

void ThinPlate::relax() { HWY_DYNAMIC_DISPATCH(relax_here)(*this); }

}  // namespace feelbench
#endif
