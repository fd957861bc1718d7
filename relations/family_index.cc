#include "relations/family_index.h"

#include <algorithm>
#include <bit>

#include "absl/status/status_macros.h"
#include "hybrid/pack.h"
#include "hybrid/pipeline/casing.h"
#include "relations/genealogy.h"
#include "text/sections.h"

namespace wordkin {
namespace {

// A larger dictionary is mostly words that nobody uses, so there a word must occur in the corpus.
constexpr size_t kSmallDictionary = 100'000;

// One dictionary's word is often a typo or an inflected form. Each dictionary is a witness, and so
// is the corpus if it has the word in several forms.
constexpr int kWitnesses = 3;

int Witnesses(const Entry& entry, const Form& form) {
  return std::popcount(form.lists) + (entry.frequency > 0 && form.inflected_frequency > 0 ? 1 : 0);
}

// Without names, variants and whatever may be an inflected form.
std::vector<std::string> DictionaryWords(const Pack& pack) {
  const Lexicon& lexicon = pack.lexicon;
  std::uint8_t lists = 0;
  size_t listed = 0;
  lexicon.ForEach([&](LettersView, const Entry& entry) {
    for (const Form& form : lexicon.Forms(&entry)) {
      lists |= form.lists;
      listed += IsListed(&form) ? 1 : 0;
    }
  });
  const int witnesses = std::min(kWitnesses, std::popcount(lists));
  std::vector<std::string> seen;
  std::vector<std::string> unseen;
  const auto is_inflected = [&](const Form& form) {
    return (form.pos & kInflected) != 0 || lexicon.Lemma(&form) != nullptr;
  };
  lexicon.ForEach([&](LettersView folded, const Entry& entry) {
    if (std::ranges::any_of(lexicon.Forms(&entry), is_inflected)) return;
    for (const Form& form : lexicon.Forms(&entry)) {
      if (!IsListed(&form) || Witnesses(entry, form) < witnesses ||
          lexicon.Standard(&form) != nullptr ||
          ((form.capitals & 1) != 0 && IsName(pack.grammar, lexicon, &entry))) {
        continue;
      }
      const bool occurs = entry.frequency > 0 || form.inflected_frequency > 0;
      (occurs ? seen : unseen).push_back(ToUtf8(form.Spell(folded)));
    }
  });
  if (listed <= kSmallDictionary || seen.empty())
    std::ranges::move(unseen, std::back_inserter(seen));
  return seen;
}

// A family has dozens of links, and one wrong link spoils it, so a guess must be surer than in a
// tree.
constexpr float kSureRelative = 0.99F;

// A word beyond the core does not if it is only a core word in another letter case, or if its
// parent is a homonym, since nothing says which sense it comes from.
bool JoinsFamily(const AnswerTable& core, float sure, const Lexeme& child, const Lexeme& parent) {
  if (child.answer.core) return !core.Find(child.word).empty();
  if (child.answer.confidence < sure) return false;
  return !parent.answer.core ||
         std::ranges::none_of(core.Find(parent.word), &AnswerTable::Row::homograph);
}

}  // namespace

std::string FamilyIndex::Compile(const Engine& engine, const Options& options) {
  std::vector<LexemeName> names;
  if (engine.UsesCore(options)) names = NamesInCore(engine.pack().core);
  std::erase_if(names, [](const LexemeName& name) { return name.pos != 0; });
  for (std::string& word : DictionaryWords(engine.pack())) names.push_back({std::move(word)});
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  const Genealogy genealogy(engine, names, options);
  const std::span lexemes = std::span(genealogy.lexemes()).first(names.size());

  const float sure = engine.UsesCore(options) && !options.min_confidence ? kSureRelative : 0;
  std::vector<std::vector<size_t>> children(lexemes.size());
  std::vector<bool> related(lexemes.size());
  for (size_t child = 0; child < lexemes.size(); ++child) {
    for (const size_t parent : lexemes[child].parents) {
      if (parent >= lexemes.size() ||
          !JoinsFamily(engine.pack().core, sure, lexemes[child], lexemes[parent])) {
        continue;
      }
      children[parent].push_back(child);
      related[child] = related[parent] = true;
    }
  }
  std::vector<AnswerTable::Item> items;
  std::vector<std::uint32_t> rows(lexemes.size());
  for (size_t i = 0; i < lexemes.size(); ++i) {
    if (!related[i]) continue;
    rows[i] = items.size();
    Answer& answer = items.emplace_back(lexemes[i].answer).answer;
    answer.word = names[i].word;
    answer.homograph = names[i].homograph;
  }
  std::vector<std::uint32_t> starts = {0};
  std::vector<std::uint32_t> all;
  for (size_t i = 0; i < lexemes.size(); ++i) {
    for (const size_t child : children[i]) all.push_back(rows[child]);
    if (related[i]) starts.push_back(all.size());
  }
  std::string bytes;
  AnswerTable::Append(items, bytes);
  AppendSection(starts, bytes);
  AppendSection(all, bytes);
  return bytes;
}

absl::StatusOr<FamilyIndex> FamilyIndex::Parse(std::string_view bytes) {
  FamilyIndex index;
  ABSL_ASSIGN_OR_RETURN(index.table_, AnswerTable::Take(bytes));
  ABSL_ASSIGN_OR_RETURN(index.starts_, TakeArray<std::uint32_t>(bytes));
  ABSL_ASSIGN_OR_RETURN(index.children_, TakeArray<std::uint32_t>(bytes));
  if (index.starts_.size() == index.table_.rows().size() + 1) return index;
  return absl::DataLossError("the pack's index of families is damaged; build the pack again");
}

std::span<const std::uint32_t> FamilyIndex::Children(std::string_view word, int homograph) const {
  for (const AnswerTable::Row& row : table_.Find(word)) {
    const size_t at = &row - table_.rows().data();
    if (row.homograph == homograph && starts_[at] <= starts_[at + 1] &&
        starts_[at + 1] <= children_.size()) {
      return children_.subspan(starts_[at], starts_[at + 1] - starts_[at]);
    }
  }
  return {};
}

}  // namespace wordkin
