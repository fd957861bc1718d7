#include "hybrid/core/core.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "hybrid/pipeline/casing.h"

namespace wordkin {
namespace {

using Row = AnswerTable::Row;

// Where nothing chooses among homographs with different parents, the first has this probability.
constexpr float kCommonestHomograph = 0.65F;

bool IsEntry(const Row& row) { return (row.flags & AnswerTable::kAlternative) == 0; }

// Those that can be meant, one for each set of parents.
absl::InlinedVector<const Row*, 4> Entries(const AnswerTable& core, CoreRows rows,
                                           Homograph meant) {
  const auto has_number = [&](const Row& row) { return row.homograph == meant.number; };
  const bool numbered = std::ranges::any_of(rows, has_number);
  const auto can_be = [&](const Row& row) {
    return IsEntry(row) && (!numbered || has_number(row));
  };
  const auto fits = [&](const Row& row) { return can_be(row) && (row.pos & meant.pos) != 0; };
  const bool tagged = std::ranges::any_of(rows, fits);
  absl::InlinedVector<const Row*, 4> entries;
  for (const Row& row : rows) {
    const auto same = [&](const Row* other) { return core.HaveSameParents(row, *other); };
    if ((tagged ? fits(row) : can_be(row)) && std::ranges::none_of(entries, same))
      entries.push_back(&row);
  }
  if (entries.empty()) entries.push_back(rows.data());
  return entries;
}

std::string Parents(const Answer& answer) { return AnswerText(Task::kRetrieve, answer); }

// `answer_of` gives an item's answer, and `make` makes an item for one.
template <class Item>
void Promote(const CoreAnswers& core, std::vector<Item>& items, const auto& answer_of,
             const auto& make) {
  std::vector<Item> first;
  float left = 1;
  for (const Answer& answer : core.answers) {
    const auto twin = std::ranges::find(items, Parents(answer),
                                        [&](Item& item) { return Parents(answer_of(item)); });
    if (twin == items.end()) {
      first.push_back(make(answer));
      continue;
    }
    left -= answer_of(*twin).confidence;
    answer_of(first.emplace_back(std::move(*twin))) = answer;
    items.erase(twin);
  }
  float ceiling = core.answers.back().confidence;
  for (Item& item : items) {
    float& confidence = answer_of(item).confidence;
    ceiling = confidence =
        std::min(ceiling, core.doubt * confidence / std::max({left, confidence, 1e-9F}));
  }
  items.insert(items.begin(), first.begin(), first.end());
}

}  // namespace

bool HasPos(CoreRows rows, PosSet pos) {
  return std::ranges::any_of(rows, [&](const Row& row) { return Serves(row.pos, pos); });
}

CoreRows FindInOtherCase(const AnswerTable& core, const Grammar& grammar, const Lexicon& lexicon,
                         const Word& word) {
  if (word.casing == Casing::kLower && !grammar.CapitalizesNouns()) return {};
  const Entry* entry = lexicon.Find(word.folded);
  Word restored = word;
  RestoreCase(grammar, lexicon, entry, restored);
  if (restored.letters != word.letters) return core.Find(ToUtf8(restored.letters));
  if (word.casing != Casing::kCapitalized || IsName(grammar, lexicon, entry)) return {};
  // A capital from the start of a sentence, unless it can make a noun.
  const CoreRows rows = core.Find(ToUtf8(word.folded));
  if (!grammar.CapitalizesNouns()) return rows;
  const bool noun = IsListed(lexicon.FindForm(entry, word.letters)) || HasPos(rows, kVerb);
  return noun ? CoreRows() : rows;
}

CoreAnswers ReadCore(const AnswerTable& core, CoreRows rows, const Word& word, Homograph meant,
                     float certainty, bool all) {
  const auto entries = Entries(core, rows, meant);
  CoreAnswers result{.doubt = 1};
  std::vector<Answer>& answers = result.answers;
  for (const Row* entry : entries) {
    float share = certainty;
    if (entries.size() > 1) {
      share *= entry == entries[0] ? kCommonestHomograph
                                   : (1 - kCommonestHomograph) / (entries.size() - 1.0F);
    }
    result.doubt -= answers.emplace_back(core.Read(*entry, word)).confidence *= share;
    if (!all) return result;
    for (const Row* row = entry + 1; row != rows.data() + rows.size() && !IsEntry(*row); ++row)
      answers.emplace_back(core.Read(*row, word)).confidence *= share;
  }
  std::ranges::stable_sort(answers.begin() + 1, answers.end(), std::greater(), &Answer::confidence);
  for (auto answer = answers.begin(); answer != answers.end(); ++answer) {
    const auto same = [&](const Answer& other) { return Parents(other) == Parents(*answer); };
    answers.erase(std::remove_if(answer + 1, answers.end(), same), answers.end());
  }
  return result;
}

void PutFirst(const CoreAnswers& core, std::vector<Answer>& answers) {
  Promote(core, answers, std::identity(), std::identity());
}

void PutFirst(const CoreAnswers& core, std::vector<CandidateTrace>& traces) {
  Promote(core, traces, std::mem_fn(&CandidateTrace::answer), CandidateTrace::Given);
}

}  // namespace wordkin
