#include "tools/gold/gold_families.h"

#include "text/hash.h"
#include "text/word.h"

namespace wordkin {

Letters GoldFamilies::Root(Letters word) {
  for (auto link = links_.find(word); link != links_.end(); link = links_.find(word)) {
    if (const auto above = links_.find(link->second); above != links_.end()) {
      link->second = above->second;
    }
    word = link->second;
  }
  return word;
}

void GoldFamilies::Link(const Letters& word, const Letters& relative) {
  const Letters a = Root(word);
  const Letters b = Root(relative);
  if (a != b) links_[a] = b;
}

void GoldFamilies::Add(const Gold& gold) {
  for (const GoldItem& item : gold.items) {
    for (const std::string& answer : item.answers) {
      Link(Fold(*DecodeUtf8(item.input)), item.FoldedWords(answer).back());
    }
  }
}

std::uint64_t GoldFamilies::Family(const Letters& word) { return Hash(LettersView(Root(word))); }
std::uint64_t GoldFamilies::Family(const GoldItem& item) {
  return Family(Fold(*DecodeUtf8(item.input)));
}

}  // namespace wordkin
