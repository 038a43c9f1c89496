#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

// The lists that World's handles index. A slot's generation is odd while it is in use.

namespace feelbench {

/// A fresh world has room for this many, so that a small scene never has to move its lists.
inline constexpr std::size_t kFewBodies = 8;

/// The element for an index that World has allotted, which may be one past the end.
template <class Slot>
Slot& slot_at(std::vector<Slot>& slots, std::uint32_t index) {
  return index < slots.size() ? slots[index] : slots.emplace_back();
}

template <class Slot>
bool in_use(const Slot& slot) {
  return slot.generation % 2 == 1;
}

/// Takes the first free slot, so that memory stays flat while bodies come and go.
template <class Id, class Slot>
Id occupy(std::vector<Slot>& slots, std::vector<std::uint32_t>& free, Slot slot) {
  auto index = static_cast<std::uint32_t>(slots.size());
  if (!free.empty()) {
    std::ranges::pop_heap(free, std::greater{});
    index = free.back();
    free.pop_back();
  }
  Slot& place = slot_at(slots, index);
  slot.generation = place.generation + 1;
  place = std::move(slot);
  return {index, place.generation};
}

inline void vacate(std::vector<std::uint32_t>& free, std::uint32_t index) {
  free.push_back(index);
  std::ranges::push_heap(free, std::greater{});
}

}  // namespace feelbench
