#include "lookup/tokenizer.h"

#include <algorithm>

#include "text/word.h"

namespace wordkin {
namespace {

// The first character, or as much of it as there is.
std::string_view FirstCharacter(std::string_view text) {
  size_t size = 1;
  while (size < std::min<size_t>(text.size(), 4) && (text[size] & 0xC0) == 0x80) ++size;
  return text.substr(0, size);
}

// The marks that foma takes as part of the symbol before them.
bool IsCombining(std::string_view character) {
  constexpr std::pair<std::string_view, std::string_view> kRanges[] = {{"\u0300", "\u036F"},
                                                                       {"\u1AB0", "\u1ABE"},
                                                                       {"\u1DC0", "\u1DFF"},
                                                                       {"\u20D0", "\u20F0"},
                                                                       {"\uFE20", "\uFE2D"}};
  return std::ranges::any_of(kRanges, [&](const auto& range) {
    return character >= range.first && character <= range.second;
  });
}

bool MayStartCombining(char byte) {
  const auto lead = static_cast<unsigned char>(byte);
  return lead >= 0xCC && (lead <= 0xCD || lead >= 0xE1);
}

}  // namespace

Tokenizer::Node& Tokenizer::Child(std::uint32_t children, unsigned char byte) {
  return children < dense_.size() ? dense_[children][byte]
                                  : sparse_[std::uint64_t{children} << 8 | byte];
}

Tokenizer::Node Tokenizer::Find(std::uint32_t children, unsigned char byte) const {
  if (children < dense_.size()) return dense_[children][byte];
  const auto found = sparse_.find(std::uint64_t{children} << 8 | byte);
  return found == sparse_.end() ? Node() : found->second;
}

void Tokenizer::Add(std::string_view symbol, Label label) {
  std::uint32_t children = 0;
  for (const char byte : symbol.substr(0, symbol.size() - 1)) {
    if (Child(children, byte).children == 0) {
      Child(children, byte).children = nodes_++;
      dense_.resize(std::min<size_t>(nodes_, kDenseNodes));
    }
    children = Child(children, byte).children;
  }
  Child(children, symbol.back()).label = label;
}

absl::Status Tokenizer::Split(std::string_view text, std::vector<Label>& labels,
                              std::vector<std::uint32_t>& starts) const {
  labels.clear();
  starts.clear();
  for (size_t at = 0, end = 0; at < text.size(); at = end) {
    Node node = dense_[0][static_cast<unsigned char>(text[at])];
    Label label = node.label;
    end = at + 1;
    for (size_t next = end; node.children != 0 && next < text.size();) {
      node = Find(node.children, text[next++]);
      if (node.label == kEpsilon) continue;
      label = node.label;
      end = next;
    }
    if (label == kEpsilon) {
      const std::string_view character = FirstCharacter(text.substr(at));
      if ((character.size() > 1 || (character[0] & 0x80) != 0) && !DecodeUtf8(character).ok()) {
        return DecodeUtf8(text).status();
      }
      label = kIdentity;
      end = at + character.size();
    }
    while (dialect_ == Dialect::kFoma && end < text.size() && MayStartCombining(text[end]) &&
           IsCombining(FirstCharacter(text.substr(end)))) {
      label = kIdentity;
      end += FirstCharacter(text.substr(end)).size();
    }
    labels.push_back(label);
    starts.push_back(at);
  }
  starts.push_back(text.size());
  return absl::OkStatus();
}

}  // namespace wordkin
