#include "relations/derinet.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <numeric>
#include <ranges>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "fst/pos.h"
#include "hybrid/answer_json.h"

namespace wordkin {
namespace {

// Universal Dependencies' tags, in the order of kPosNames.
constexpr std::array<std::string_view, 6> kTags = {"NOUN", "VERB", "ADJ", "ADV", "PROPN", "NUM"};

std::string_view TagOf(std::string_view pos) {
  const size_t index = std::ranges::find(kPosNames, pos) - kPosNames.begin();
  return index < kTags.size() ? kTags[index] : "X";
}

// Tree by tree, with each word before its children.
std::vector<size_t> InTreeOrder(const std::vector<Lexeme>& lexemes) {
  std::vector<size_t> backward(lexemes.size());
  std::iota(backward.begin(), backward.end(), 0);
  std::ranges::sort(backward, std::greater(), [&](size_t i) {
    return std::pair<std::string_view, size_t>(lexemes[i].word, i);
  });
  std::vector<size_t> pending;
  std::vector<std::vector<size_t>> children(lexemes.size());
  for (const size_t i : backward) {
    (lexemes[i].parents.empty() ? pending : children[lexemes[i].parents.back()]).push_back(i);
  }
  std::vector<size_t> order;
  while (!pending.empty()) {
    order.push_back(pending.back());
    pending.pop_back();
    std::ranges::copy(children[order.back()], std::back_inserter(pending));
  }
  return order;
}

}  // namespace

std::string WriteDeriNet(const Genealogy& genealogy, size_t listed) {
  const std::vector<Lexeme>& lexemes = genealogy.lexemes();
  const std::vector<size_t> order = InTreeOrder(lexemes);
  std::vector<std::string> ids(lexemes.size());
  int tree = -1;
  int place = 0;
  for (const size_t i : order) {
    place = lexemes[i].parents.empty() ? 0 : place + 1;
    ids[i] = absl::StrCat(tree += place == 0 ? 1 : 0, ".", place);
  }
  std::string text;
  for (const size_t i : order) {
    const auto& [word, answer, parents] = lexemes[i];
    Json misc = Json::object();
    if (i >= listed) misc["added"] = true;
    std::string relation;
    if (!parents.empty()) {
      misc["confidence"] = Rounded(answer.confidence);
      misc["rule"] = answer.rule;
      if (answer.core) misc["core"] = true;
      const auto id = [&](std::string* out, size_t parent) { *out += ids[parent]; };
      relation = parents.size() == 1 ? "Type=Derivation"
                                     : absl::StrCat("Sources=", absl::StrJoin(parents, ",", id),
                                                    "&Type=Compounding");
    } else if (!text.empty()) {
      text += '\n';
    }
    const std::string_view tag = TagOf(answer.pos);
    absl::StrAppend(&text, ids[i], "\t", word, "#", tag,
                    answer.homograph == 0 ? "" : absl::StrCat("#", answer.homograph + 1), "\t",
                    word, "\t", tag, "\t\t\t", parents.empty() ? "" : ids[parents.back()], "\t",
                    relation, "\t\t", ToLine(misc));
  }
  return text;
}

}  // namespace wordkin
