#include "tools/eval/split.h"

#include <cmath>
#include <map>

#include "text/hash.h"
#include "tools/gold/gold_families.h"

namespace wordkin {

std::vector<std::array<Gold, 3>> SplitByFamily(std::span<const Gold> golds, double dev, double test,
                                               std::uint64_t seed) {
  GoldFamilies gold_families;
  for (const Gold& gold : golds) gold_families.Add(gold);
  struct Family {
    size_t size = 0;
    size_t part = 0;
  };
  std::map<std::uint64_t, Family> families;  // In the seed's order.
  const auto family_of = [&](const GoldItem& item) -> Family& {
    return families[Hash(seed, gold_families.Family(item))];
  };
  double total = 0;
  for (const Gold& gold : golds) {
    for (const GoldItem& item : gold.items) ++family_of(item).size;
    total += static_cast<double>(gold.items.size());
  }
  std::array<size_t, 3> room = {SIZE_MAX, static_cast<size_t>(std::round(dev * total)),
                                static_cast<size_t>(std::round(test * total))};
  for (auto& [lot, family] : families) {
    family.part = room.size() - 1;
    while (family.size > room[family.part]) --family.part;
    room[family.part] -= family.size;
  }
  std::vector<std::array<Gold, 3>> splits;
  for (const Gold& gold : golds) {
    std::array<Gold, 3>& parts = splits.emplace_back();
    parts.fill({.path = gold.path, .task = gold.task, .header = gold.header});
    for (const GoldItem& item : gold.items) parts[family_of(item).part].items.push_back(item);
    for (const GoldItem& item : gold.wrong) parts[family_of(item).part].wrong.push_back(item);
  }
  return splits;
}

}  // namespace wordkin
