#include "hybrid/known/known.h"

#include <algorithm>
#include <array>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "fst/lexicon_compiler.h"
#include "hybrid/known/known_file.h"
#include "hybrid/pipeline/casing.h"
#include "hybrid/pipeline/readings.h"
#include "text/notes.h"

namespace wordkin {
namespace {

// A user's word counts as an everyday one: this frequent at least, and in the usual dictionaries.
constexpr std::uint8_t kFrequency = 4 * kZipfSteps;
constexpr size_t kTextBlock = size_t{1} << 20;

std::uint8_t UsualLists(const Lexicon& lexicon) {
  std::array<int, 256> counts{};
  for (const Entry& entry : lexicon.entries()) {
    if (entry.frequency < kFrequency) continue;
    for (const Form& form : lexicon.Forms(&entry)) ++counts[form.lists];
  }
  return std::max_element(counts.begin() + 1, counts.end()) - counts.begin();
}

std::string Joined(std::span<const Letters> parents, std::string_view separator) {
  return absl::StrJoin(parents, separator,
                       [](std::string* out, const Letters& each) { *out += ToUtf8(each); });
}

}  // namespace

class Known::Reader {
 public:
  Reader(Known& known, const Pack& pack)
      : known_(known), pack_(pack), lists_(UsualLists(pack.lexicon)) {}

  absl::Status Add(const KnownRow& row) {
    if (IsFormOfItsParent(row)) {
      unmotivated_.push_back(row.parents[0]);
      return absl::OkStatus();
    }
    AddWord(row.word.letters, row.pos);
    const std::string word = ToUtf8(row.word.letters);
    Fix& fix = FixOf(word);
    if (row.parents.empty()) return absl::OkStatus();
    const std::string parents = Joined(row.parents, "\n");
    if (row.forbids) {
      known_.forbidden_[word].push_back(Joined(row.parents, " "));
      ++forbidden_;
    } else if (fix.parents.empty()) {
      fix = {Keep(parents), row.line};
      auto parent = row.parents.begin();
      for (const std::string_view text : absl::StrSplit(fix.parents, '\n')) {
        if (text != word && parents_.insert(text).second) AddWord(*parent, 0);
        ++parent;
      }
      ++fixed_;
    } else if (fix.parents != parents) {
      return absl::InvalidArgumentError(
          absl::StrCat("line ", fix.line, " gives '", word, "' other parents"));
    }
    const auto wrong = known_.forbidden_.find(word);
    if (wrong == known_.forbidden_.end() ||
        std::ranges::count(wrong->second, absl::StrReplaceAll(fix.parents, {{"\n", " "}})) == 0) {
      return absl::OkStatus();
    }
    return absl::InvalidArgumentError(
        absl::StrCat("these parents of '", word, "' are both fixed and forbidden"));
  }

  absl::Status Finish(const std::string& source) {
    for (const Letters& lemma : unmotivated_) {
      const std::string word = ToUtf8(lemma);
      if (known_.fixes_.contains(word)) continue;
      AddWord(lemma, 0);
      FixOf(word).parents = Keep(word);
      ++fixed_;
    }
    Tell(Note::kSummary, absl::StrFormat("%s: known words: %d, fixed analyses: %d, forbidden: %d",
                                         source, known_.fixes_.size(), fixed_, forbidden_));
    ABSL_ASSIGN_OR_RETURN(known_.bytes_,
                          CompileAddedWords(std::move(items_), pack_.lexicon, source));
    ABSL_ASSIGN_OR_RETURN(known_.words_, Lexicon::Parse(known_.bytes_));
    return absl::OkStatus();
  }

 private:
  std::string_view Keep(std::string_view text) {
    std::vector<std::string>& blocks = known_.texts_;
    if (blocks.empty() || blocks.back().size() + text.size() > kTextBlock)
      blocks.emplace_back().reserve(kTextBlock);
    return std::string_view(blocks.back() += text).substr(blocks.back().size() - text.size());
  }

  Fix& FixOf(std::string_view word) {
    return known_.fixes_.lazy_emplace(word, [&](const auto& make) { make(Keep(word), Fix()); })
        ->second;
  }

  // As `retrieve` prints Häuser, Haus, unmotivated. That says nothing of the form, only of the
  // lemma.
  bool IsFormOfItsParent(const KnownRow& row) const {
    if (!row.called_unmotivated || row.forbids || row.parents.size() != 1 ||
        row.parents[0] == row.word.letters) {
      return false;
    }
    const Lemma lemma =
        Lemmatize(pack_.grammar, pack_.lexicon, pack_.lemmatizer ? &*pack_.lemmatizer : nullptr,
                  row.word, pack_.lexicon.Find(row.word.folded));
    const Letters parent = Fold(row.parents[0]);
    return parent == row.word.folded || (lemma.word && parent == lemma.word->folded);
  }

  // An added entry hides the pack's, so it takes over the pack's other spellings.
  void AddWord(const Letters& word, PosSet pos) {
    const Lexicon& lexicon = pack_.lexicon;
    const Letters folded = Fold(word);
    const Entry* entry = lexicon.Find(folded);
    const Form* old = lexicon.FindForm(entry, word);
    if (IsListed(old) && lexicon.Standard(old) == nullptr && (pos & ~old->pos) == 0) return;
    const std::uint8_t frequency = entry == nullptr ? 0 : entry->frequency;
    items_.push_back({ToUtf8(folded),
                      {Capitals(word), pos, lists_, kFrequency},
                      std::max(frequency, kFrequency)});
    for (const Form& form : lexicon.Forms(entry)) {
      if (&form != old || form.lists != 0) items_.push_back({ToUtf8(folded), form});
    }
  }

  Known& known_;
  const Pack& pack_;
  std::uint8_t lists_;
  std::vector<LexiconItem> items_;
  absl::flat_hash_set<std::string_view> parents_;  // That are added.
  std::vector<Letters> unmotivated_;               // Unless a row of their own says otherwise.
  size_t fixed_ = 0;
  size_t forbidden_ = 0;
};

absl::StatusOr<std::unique_ptr<Known>> Known::Read(const std::filesystem::path& path,
                                                   const Pack& pack) {
  auto known = std::make_unique<Known>();
  Reader reader(*known, pack);
  ABSL_RETURN_IF_ERROR(ReadKnownFile(path, [&](const KnownRow& row) { return reader.Add(row); }));
  ABSL_RETURN_IF_ERROR(reader.Finish(path));
  return known;
}

std::vector<std::string> Known::Listed() const {
  std::vector<std::string> words;
  words.reserve(fixes_.size());
  for (const auto& [word, fix] : fixes_) words.emplace_back(word);
  return words;
}

std::optional<Known::Verdict> Known::Find(LettersView letters) const {
  const std::string word = ToUtf8(letters);
  const auto fix = fixes_.find(word);
  if (fix == fixes_.end()) return std::nullopt;
  Verdict verdict;
  for (const std::string_view parent : absl::StrSplit(fix->second.parents, '\n', absl::SkipEmpty()))
    verdict.parents.push_back(*DecodeUtf8(parent));
  if (const auto wrong = forbidden_.find(word); wrong != forbidden_.end())
    verdict.forbidden = wrong->second;
  return verdict;
}

}  // namespace wordkin
