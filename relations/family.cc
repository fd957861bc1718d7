#include "relations/family.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "fst/stems.h"
#include "hybrid/pack.h"
#include "relations/genealogy.h"

namespace wordkin {
namespace {

// Shorter stems stand in too many words by chance, unless the word itself is that short.
constexpr size_t kShortestStem = 3;

std::vector<size_t> Descendants(const Genealogy& genealogy, size_t root) {
  const std::vector<Lexeme>& lexemes = genealogy.lexemes();
  std::vector<std::vector<size_t>> children(lexemes.size());
  for (size_t child = 0; child < lexemes.size(); ++child) {
    for (const size_t parent : lexemes[child].parents) children[parent].push_back(child);
  }
  std::vector<bool> listed(lexemes.size());
  std::vector<size_t> members = {root};
  for (size_t at = 0, end = 1; at < end; end = members.size()) {
    for (; at < end; ++at) {
      for (const size_t child : children[members[at]]) {
        if (!listed[child]) members.push_back(child);
        listed[child] = true;
      }
    }
    std::ranges::sort(std::span(members).subspan(end), {},
                      [&](size_t i) -> const std::string& { return lexemes[i].word; });
  }
  return members;
}

}  // namespace

// Analysing the whole lexicon would take many seconds, so only the words that hold a stem of a
// member are analysed. Most members hold such a stem themselves, and need no search of their own.
class Families::Search {
 public:
  explicit Search(const Families& families) : families_(families), found_(families.words_.size()) {}

  // Appends the words that could be made from `word`, each once in all.
  void From(const std::string& word, std::vector<std::string>& suspects) {
    const Letters folded = Fold(DecodeUtf8(word).value_or(Letters()));
    if (IsCovered(ToUtf8(folded))) return;
    std::vector<Letters> stems = {folded};
    std::ranges::copy(StemsOf(families_.engine_.pack().grammar, folded), std::back_inserter(stems));
    std::ranges::stable_sort(stems, {}, &Letters::size);
    for (const Letters& stem : stems) {
      if (stem.size() >= std::min(std::max<size_t>(folded.size(), 2), kShortestStem))
        Scan(ToUtf8(stem), suspects);
    }
  }

 private:
  bool IsCovered(std::string_view folded) const {
    return std::ranges::any_of(
        stems_, [&](const std::string& stem) { return absl::StrContains(folded, stem); });
  }

  void Scan(const std::string& stem, std::vector<std::string>& suspects) {
    if (IsCovered(stem)) return;
    stems_.push_back(stem);
    for (size_t i = 0; i < found_.size(); ++i) {
      const auto& [folded, form] = families_.words_[i];
      if (found_[i] || !absl::StrContains(folded, stem)) continue;
      found_[i] = true;
      suspects.push_back(ToUtf8(form->Spell(*DecodeUtf8(folded))));
    }
  }

  const Families& families_;
  std::vector<bool> found_;
  std::vector<std::string> stems_;  // All words that hold one of these are found.
};

Families::Families(const Engine& engine, const Options& options)
    : engine_(engine), options_(options) {
  const Lexicon& lexicon = engine.pack().lexicon;
  lexicon.ForEach([&](LettersView folded, const Entry& entry) {
    for (const Form& form : lexicon.Forms(&entry)) {
      if (form.lists != 0 && lexicon.Standard(&form) == nullptr)
        words_.emplace_back(ToUtf8(folded), &form);
    }
  });
}

std::vector<Answer> Families::Of(const std::string& lemma) const {
  Search search(*this);
  std::vector<std::string> suspects = {lemma};
  while (true) {
    const Genealogy genealogy(engine_, suspects, options_);
    const size_t analysed = suspects.size();
    std::vector<Answer> family;
    for (const size_t member : Descendants(genealogy, genealogy.MainRoot(0))) {
      const Lexeme& lexeme = genealogy.lexemes()[member];
      family.push_back(lexeme.answer);
      search.From(lexeme.word, suspects);
    }
    if (suspects.size() == analysed) return family;
  }
}

}  // namespace wordkin
