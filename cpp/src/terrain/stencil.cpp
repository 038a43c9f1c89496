#include "terrain/stencil.hpp"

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

HWY_INLINE Vector difference(const float* a, const float* b) { return hn::Sub(load(a), load(b)); }

template <class Sample>
HWY_INLINE Vector difference(const Sample* a, const Sample* b) {
  const hn::Rebind<Sample, Floats> narrow;
  return hn::ConvertTo(Floats(), hn::Sub(hn::PromoteTo(Ints(), hn::LoadU(narrow, a)),
                                         hn::PromoteTo(Ints(), hn::LoadU(narrow, b))));
}

/// The processor's own prefetching stops at the end of every page. A bad address does no harm.
HWY_INLINE void prefetch_after(const void* address) {
  constexpr std::uintptr_t kAheadBytes = 8192;
  // As a number, because a pointer may not be moved past its array.
  const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(address) + kAheadBytes;
  hwy::Prefetch(reinterpret_cast<const char*>(ahead));  // NOLINT(performance-no-int-to-ptr)
}

HWY_INLINE Vector inverse_sqrt(Vector square) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
  // These estimates have 12 bits or more, which one Newton step brings to a float's precision.
  const Vector guess = hn::ApproximateReciprocalSqrt(square);
  const Vector error = hn::NegMulAdd(hn::Mul(square, guess), guess, hn::Set(Floats(), 1));
  return hn::MulAdd(hn::Mul(guess, hn::Set(Floats(), 0.5F)), error, guess);
#else
  return hn::Div(hn::Set(Floats(), 1), hn::Sqrt(square));
#endif
}

struct Normal {
  Vector x;
  Vector y;
  Vector z;
};

/// A normal whose z is 1.
struct Lean {
  Vector x;
  Vector y;
  Vector squared_length;
};

HWY_INLINE Normal unit(const Lean& lean) {
  const Vector z = inverse_sqrt(lean.squared_length);
  return {hn::Mul(lean.x, z), hn::Mul(lean.y, z), z};
}

/// Stores vectors of x, y and z as xyz triples.
///
/// The number of lanes is no multiple of 3, so each lane takes an x in just one of the three
/// vectors stored. One shuffle of each component and some blends therefore do it all.
template <bool Streams>
class FloatStore {
 public:
  explicit FloatStore(float* out) : out_(out) {
    for (std::int64_t i = 0; i < 3 * lanes(); ++i) {
      pixels_[i % 3 * kMostLanes + i % lanes()] = static_cast<std::int32_t>(i / 3);
      components_[i] = static_cast<float>(i % 3);
    }
  }

  /// The first pixel from this one on that quickly() can take.
  [[nodiscard]] std::int64_t align(std::int64_t pixel) const {
    while (reinterpret_cast<std::uintptr_t>(out_ + 3 * pixel) % (lanes() * sizeof(float)) != 0) {
      ++pixel;
    }
    return pixel;
  }

  HWY_INLINE void exactly(const Normal& normal, std::int64_t pixel) const {
    for (std::int64_t part = 0; part < 3; ++part) {
      hn::StoreU(mixed(normal, part), Floats(), out_ + 3 * pixel + part * lanes());
    }
  }

  HWY_INLINE void quickly(const Normal& normal, std::int64_t pixel) const {
    for (std::int64_t part = 0; part < 3; ++part) {
      float* to = out_ + 3 * pixel + part * lanes();
      if constexpr (Streams) {
        hn::Stream(mixed(normal, part), Floats(), to);
      } else {
        prefetch_after(to);
        hn::Store(mixed(normal, part), Floats(), to);
      }
    }
  }

 private:
  [[nodiscard]] HWY_INLINE Vector shuffled(Vector v, std::int64_t component) const {
    return hn::TableLookupLanes(v, hn::SetTableIndices(Floats(), &pixels_[component * kMostLanes]));
  }

  [[nodiscard]] HWY_INLINE Vector mixed(const Normal& normal, std::int64_t part) const {
    const Vector component = load(&components_[part * lanes()]);
    const Vector one = hn::Set(Floats(), 1);
    return hn::IfThenElse(
        hn::Lt(component, one), shuffled(normal.x, 0),
        hn::IfThenElse(hn::Eq(component, one), shuffled(normal.y, 1), shuffled(normal.z, 2)));
  }

  float* out_;
  std::array<std::int32_t, 3 * kMostLanes> pixels_{};
  std::array<float, 3 * kMostLanes> components_{};
};

/// Packs a pixel's three bytes into its lane, and then closes the gaps that the fourth leaves.
class ByteStore {
 public:
  explicit ByteStore(std::uint8_t* out) : out_(out) {
    for (std::int64_t i = 0; i < lanes(); ++i) {
      lanes_[i] = static_cast<std::int32_t>(std::min(i / 3 * 4 + i % 3, lanes() - 1));
    }
  }

  static std::int64_t align(std::int64_t pixel) { return pixel; }

  HWY_INLINE void exactly(const Normal& normal, std::int64_t pixel) const {
    std::array<std::uint8_t, 4 * kMostLanes> bytes{};
    write(normal, bytes.data());
    std::copy_n(bytes.begin(), 3 * lanes(), out_ + 3 * pixel);
  }

  /// Spills into the pixels that follow.
  HWY_INLINE void quickly(const Normal& normal, std::int64_t pixel) const {
    write(normal, out_ + 3 * pixel);
  }

 private:
  /// Adding 2^23 rounds a float, and leaves the whole number in its low bytes.
  static HWY_INLINE hn::Vec<Ints> level(Vector n) {
    const Vector half = hn::Set(Floats(), 127.5F);
    return hn::BitCast(Ints(), hn::Add(hn::MulAdd(n, half, half), hn::Set(Floats(), 0x1p23F)));
  }

  HWY_INLINE void write(const Normal& normal, std::uint8_t* to) const {
    const auto packed = hn::Or(level(normal.x), hn::Or(hn::ShiftLeft<8>(level(normal.y)),
                                                       hn::ShiftLeft<16>(level(normal.z))));
#if HWY_TARGET == HWY_SCALAR
    hwy::CopyBytes<4>(&packed.raw, to);
#else
    using Bytes = hn::Repartition<std::uint8_t, Floats>;
    alignas(16) static constexpr std::array<std::uint8_t, 16> kClosed = {0, 1, 2,  4,  5,  6,
                                                                         8, 9, 10, 12, 13, 14};
    const auto blocks =
        hn::TableLookupBytes(hn::BitCast(Bytes(), packed), hn::LoadDup128(Bytes(), kClosed.data()));
    const auto whole = hn::TableLookupLanes(hn::BitCast(Ints(), blocks),
                                            hn::SetTableIndices(Ints(), lanes_.data()));
    hn::StoreU(hn::BitCast(Bytes(), whole), Bytes(), to);
#endif
  }

  std::uint8_t* out_;
  std::array<std::int32_t, kMostLanes> lanes_{};
};

/// The stencil for rows that have their neighbours at the same offsets, with the gains folded in.
template <bool HasSides, class Sample>
struct Kernel {
  static constexpr bool kCanOverflow = std::is_floating_point_v<Sample>;

  const Sample* samples;
  std::int64_t up;
  std::int64_t down;
  float side_ratio;  ///< To the middle difference's weight.
  float x_gain;
  float y_gain;

  HWY_INLINE Lean operator()(std::int64_t pixel) const {
    const Sample* middle = samples + pixel;
    const Sample* above = middle + up;
    const Sample* below = middle + down;
    prefetch_after(below);
    Vector x = difference(middle + 1, middle - 1);
    Vector y = difference(below, above);
    if constexpr (HasSides) {
      const Vector falling = difference(below + 1, above - 1);
      const Vector rising = difference(above + 1, below - 1);
      x = hn::MulAdd(hn::Add(falling, rising), hn::Set(Floats(), side_ratio), x);
      y = hn::MulAdd(hn::Sub(falling, rising), hn::Set(Floats(), side_ratio), y);
    }
    x = hn::Mul(x, hn::Set(Floats(), x_gain));
    y = hn::Mul(y, hn::Set(Floats(), y_gain));
    return {x, y, hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Set(Floats(), 1)))};
  }
};

/// Covers a run of pixels that spans a vector or more. The vectors at its ends overlap the others.
/// False if a slope was not finite.
template <class Kernel, class Store>
HWY_INLINE bool fill_run(const Kernel kernel, const Store store, std::int64_t first,
                         std::int64_t end) {
  // Positive floats order as their bits do, and NaN of either sign comes after infinity.
  const hn::RebindToUnsigned<Floats> bits;
  auto longest = hn::Zero(bits);
  const auto lean_at = [&](std::int64_t pixel) HWY_ATTR {
    const Lean lean = kernel(pixel);
    if constexpr (Kernel::kCanOverflow) {
      longest = hn::Max(longest, hn::BitCast(bits, lean.squared_length));
    }
    return lean;
  };
  store.exactly(unit(lean_at(first)), first);
  std::int64_t pixel = store.align(first);
  if (pixel + 2 * lanes() <= end) {
    // Three vectors are under way at once: one is too long a chain for the processor to overlap.
    Normal normal = unit(lean_at(pixel));
    Lean lean = lean_at(pixel + lanes());
    for (; pixel + 3 * lanes() <= end; pixel += lanes()) {
      store.quickly(normal, pixel);
      normal = unit(lean);
      lean = lean_at(pixel + 2 * lanes());
    }
  }
  for (; pixel < end; pixel += lanes()) {
    const std::int64_t last = std::min(pixel, end - lanes());
    store.exactly(unit(lean_at(last)), last);
  }
  return hn::AllTrue(Floats(), hn::IsFinite(hn::BitCast(Floats(), longest)));
}

struct Band {
  MapSize size;
  Stencil stencil;
  NormalWriter writer;
  std::int64_t first;
  std::int64_t end;
};

/// Takes the inner rows as one long run, straight across their ends, and then mends those ends.
template <bool HasSides, class Sample, class Store>
HWY_NOINLINE bool fill_band(const Band band, const Sample* samples, const Store& store) {
  const auto [columns, rows] = band.size;
  const float weight = 1 - 2 * band.stencil.side;
  const bool fits_vectors = columns - 2 >= lanes();
  bool finite = true;
  for (std::int64_t row = band.first; fits_vectors && row < band.end;) {
    const std::int64_t end = row == 0 || row == rows - 1 ? row + 1 : std::min(band.end, rows - 1);
    const Neighbours y = Neighbours::of(row, rows, band.stencil.border);
    const Kernel<HasSides, Sample> kernel{samples,
                                          (y.before - row) * columns,
                                          (y.after - row) * columns,
                                          band.stencil.side / weight,
                                          band.writer.x_gain * weight / 2,
                                          band.writer.y_gain * weight * y.per_step};
    finite &= fill_run(kernel, store, row * columns + 1, end * columns - 1);
    row = end;
  }
  for (std::int64_t column = 0; column < columns; column += fits_vectors ? columns - 1 : 1) {
    for (std::int64_t row = band.first; row < band.end; ++row) {
      finite &= band.writer.write(row * columns + column,
                                  band.stencil.slope(samples, band.size, row, column));
    }
  }
  return finite;
}

template <bool HasSides, class Sample>
bool fill_band(const Band& band, const Sample* samples) {
  const auto* floats = std::get_if<std::span<float>>(&band.writer.out);
  if (floats == nullptr) {
    return fill_band<HasSides>(band, samples, ByteStore(std::get<1>(band.writer.out).data()));
  }
  if (floats->size_bytes() <= kStreamedBytes) {
    return fill_band<HasSides>(band, samples, FloatStore<false>(floats->data()));
  }
  const bool finite = fill_band<HasSides>(band, samples, FloatStore<true>(floats->data()));
  hwy::FlushStream();
  return finite;
}

bool stencil_rows_here(const HeightView& heights, Stencil stencil, const NormalWriter& writer,
                       std::int64_t first, std::int64_t end) {
  const Band band{heights.size, stencil, writer, first, end};
  return std::visit(
      [&](auto samples) HWY_ATTR {
        return stencil.side == 0 ? fill_band<false>(band, samples.data())
                                 : fill_band<true>(band, samples.data());
      },
      heights.samples);
}

}  // namespace
}  // namespace feelbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feelbench {

HWY_EXPORT(stencil_rows_here);

bool stencil_rows(const HeightView& heights, Stencil stencil, const NormalWriter& writer,
                  std::int64_t first, std::int64_t end) {
  return HWY_DYNAMIC_DISPATCH(stencil_rows_here)(heights, stencil, writer, first, end);
}

}  // namespace feelbench
#endif
