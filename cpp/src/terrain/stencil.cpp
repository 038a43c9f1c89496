#include "terrain/stencil.hpp"

#include <bit>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/stencil.cpp"
#include <hwy/foreach_target.h>

// These must follow foreach_target.h.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feelbench::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Ints = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;

constexpr auto kMostLanes = static_cast<std::int64_t>(hn::MaxLanes(Floats()));

/// An output this large would not stay in the cache, so its stores bypass it, as memcpy's do.
constexpr std::size_t kStreamedBytes = 32'000'000;

HWY_INLINE std::int64_t lanes() { return static_cast<std::int64_t>(hn::Lanes(Floats())); }

HWY_INLINE Vector load(const float* from) { return hn::LoadU(Floats(), from); }

template <class Sample>
HWY_INLINE Vector load(const Sample* from) {
  return hn::ConvertTo(Floats(),
                       hn::PromoteTo(Ints(), hn::LoadU(hn::Rebind<Sample, Floats>(), from)));
}

/// Stores x, y and z vectors as xyz triples.
///
/// The number of lanes is no multiple of 3, so each lane takes an x in just one of the three
/// vectors stored. One shuffle of each component and some blends therefore do it all.
class FloatStore {
 public:
  explicit FloatStore(bool streams) : streams_(streams) {
    for (std::int64_t i = 0; i < 3 * lanes(); ++i) {
      pixels_[i % 3 * kMostLanes + i % lanes()] = static_cast<std::int32_t>(i / 3);
      components_[i] = static_cast<float>(i % 3);
    }
  }

  /// The first pixel, from 1 on, whose address suits whole vectors.
  static std::int64_t first_aligned(const float* row) {
    std::int64_t column = 1;
    while (column <= lanes() && !is_aligned(row + 3 * column)) {
      ++column;
    }
    return column;
  }

  HWY_INLINE void operator()(Vector x, Vector y, Vector z, float* to) const {
    x = hn::TableLookupLanes(x, hn::SetTableIndices(Floats(), pixels_.data()));
    y = hn::TableLookupLanes(y, hn::SetTableIndices(Floats(), &pixels_[kMostLanes]));
    z = hn::TableLookupLanes(z, hn::SetTableIndices(Floats(), &pixels_[2 * kMostLanes]));
    const Vector one = hn::Set(Floats(), 1);
    for (std::int64_t part = 0; part < 3; ++part) {
      const Vector component = load(&components_[part * lanes()]);
      const Vector mixed =
          hn::IfThenElse(hn::Lt(component, one), x, hn::IfThenElse(hn::Eq(component, one), y, z));
      if (streams_ && is_aligned(to)) {
        hn::Stream(mixed, Floats(), to + part * lanes());
      } else {
        hn::StoreU(mixed, Floats(), to + part * lanes());
      }
    }
  }

 private:
  static bool is_aligned(const float* address) {
    return reinterpret_cast<std::uintptr_t>(address) % (hn::Lanes(Floats()) * sizeof(float)) == 0;
  }

  bool streams_;
  std::array<std::int32_t, 3 * kMostLanes> pixels_{};
  std::array<float, 3 * kMostLanes> components_{};
};

struct ByteStore {
  using Bytes = hn::Rebind<std::uint8_t, Floats>;

  static std::int64_t first_aligned(const std::uint8_t* /*row*/) { return 1; }

  static HWY_INLINE hn::Vec<Bytes> narrow(Vector n) {
    const Vector level = hn::MulAdd(n, hn::Set(Floats(), 127.5F), hn::Set(Floats(), 128));
    return hn::U8FromU32(hn::BitCast(hn::RebindToUnsigned<Floats>(), hn::ConvertTo(Ints(), level)));
  }

  HWY_INLINE void operator()(Vector x, Vector y, Vector z, std::uint8_t* to) const {
    hn::StoreInterleaved3(narrow(x), narrow(y), narrow(z), Bytes(), to);
  }
};

/// One row's neighbourhood, with the gains folded into its weights.
template <bool HasSides, class Sample>
struct RowKernel {
  const Sample* above;
  const Sample* middle;
  const Sample* below;
  float side_ratio;  ///< To the middle difference's weight.
  float x_gain;
  float y_gain;

  template <class Store, class Out>
  HWY_INLINE void operator()(std::int64_t at, const Store& store, Out* row) const {
    Vector x = hn::Sub(load(middle + at + 1), load(middle + at - 1));
    Vector y = hn::Sub(load(below + at), load(above + at));
    if constexpr (HasSides) {
      const Vector falling = hn::Sub(load(below + at + 1), load(above + at - 1));
      const Vector rising = hn::Sub(load(above + at + 1), load(below + at - 1));
      x = hn::MulAdd(hn::Add(falling, rising), hn::Set(Floats(), side_ratio), x);
      y = hn::MulAdd(hn::Sub(falling, rising), hn::Set(Floats(), side_ratio), y);
    }
    x = hn::Mul(x, hn::Set(Floats(), x_gain));
    y = hn::Mul(y, hn::Set(Floats(), y_gain));
    const Vector one = hn::Set(Floats(), 1);
    const Vector z = hn::Div(one, hn::Sqrt(hn::MulAdd(x, x, hn::MulAdd(y, y, one))));
    store(hn::Mul(x, z), hn::Mul(y, z), z, row + 3 * at);
  }
};

/// Covers the columns from 1 up to `end`, which span a vector or more. The vectors at either end
/// overlap their neighbours.
template <class Kernel, class Store, class Out>
HWY_INLINE void fill_row(const Kernel kernel, const Store& store, std::int64_t end, Out* row) {
  kernel(1, store, row);
  for (std::int64_t at = Store::first_aligned(row); at + lanes() < end; at += lanes()) {
    kernel(at, store, row);
  }
  kernel(end - lanes(), store, row);
}

struct Band {
  MapSize size;
  Stencil stencil;
  const NormalWriter& writer;
  std::int64_t first;
  std::int64_t end;
};

template <bool HasSides, class Sample, class Store, class Out>
void fill_band(const Band& band, const Sample* samples, const Store store, Out* out) {
  const std::int64_t columns = band.size.columns;
  const float weight = 1 - 2 * band.stencil.side;
  const bool fits_vectors = columns - 2 >= lanes();
  for (std::int64_t row = band.first; row < band.end; ++row) {
    if (fits_vectors) {
      const Neighbours y = Neighbours::of(row, band.size.rows, band.stencil.border);
      const RowKernel<HasSides, Sample> kernel{
          samples + y.before * columns,    samples + row * columns,
          samples + y.after * columns,     band.stencil.side / weight,
          band.writer.x_gain * weight / 2, band.writer.y_gain * weight * y.per_step};
      fill_row(kernel, store, columns - 1, out + 3 * row * columns);
    }
    for (std::int64_t column = 0; column < columns; column += fits_vectors ? columns - 1 : 1) {
      band.writer.write(row * columns + column,
                        band.stencil.slope(samples, band.size, row, column));
    }
  }
}

template <bool HasSides, class Sample>
void fill_band(const Band& band, const Sample* samples) {
  if (const auto* floats = std::get_if<std::span<float>>(&band.writer.out)) {
    fill_band<HasSides>(band, samples, FloatStore(floats->size_bytes() > kStreamedBytes),
                        floats->data());
    hwy::FlushStream();
  } else {
    fill_band<HasSides>(band, samples, ByteStore(), std::get<1>(band.writer.out).data());
  }
}

void stencil_rows_here(const HeightView& heights, Stencil stencil, const NormalWriter& writer,
                       std::int64_t first, std::int64_t end) {
  const Band band{heights.size, stencil, writer, first, end};
  std::visit(
      [&](auto samples) HWY_ATTR {
        if (stencil.side == 0) {
          fill_band<false>(band, samples.data());
        } else {
          fill_band<true>(band, samples.data());
        }
      },
      heights.samples);
}

/// Without their signs, floats order as their bits do, and NaN comes after infinity.
float largest_magnitude_here(std::span<const float> samples) {
  auto largest = hn::Zero(Ints());
  std::int64_t at = 0;
  for (; at + lanes() <= std::ssize(samples); at += lanes()) {
    largest = hn::Max(largest, hn::BitCast(Ints(), hn::Abs(load(&samples[at]))));
  }
  std::int32_t bits = hn::GetLane(hn::MaxOfLanes(Ints(), largest));
  for (const float sample : samples.subspan(at)) {
    bits = std::max(bits, std::bit_cast<std::int32_t>(std::abs(sample)));
  }
  return std::bit_cast<float>(bits);
}

}  // namespace
}  // namespace feelbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feelbench {

HWY_EXPORT(stencil_rows_here);
HWY_EXPORT(largest_magnitude_here);

void stencil_rows(const HeightView& heights, Stencil stencil, const NormalWriter& writer,
                  std::int64_t first, std::int64_t end) {
  HWY_DYNAMIC_DISPATCH(stencil_rows_here)(heights, stencil, writer, first, end);
}

float largest_magnitude(std::span<const float> samples) {
  return HWY_DYNAMIC_DISPATCH(largest_magnitude_here)(samples);
}

}  // namespace feelbench
#endif
