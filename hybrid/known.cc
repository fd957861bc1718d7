#include "hybrid/known.h"

#include <algorithm>
#include <array>
#include <map>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "fst/lexicon_compiler.h"
#include "fst/syntax.h"
#include "text/table.h"

namespace wordkin {
namespace {

constexpr Column kColumns[] = {{"word"}, {"parents", false}, {"pos", false}};

// A user's word counts as an everyday one: this frequent at least, and in the usual dictionaries.
constexpr std::uint8_t kFrequency = 4 * kZipfSteps;

std::uint8_t UsualLists(const Lexicon& lexicon) {
  std::array<int, 256> counts{};
  for (const Entry& entry : lexicon.entries()) {
    if (entry.frequency < kFrequency) continue;
    for (const Form& form : lexicon.Forms(&entry)) ++counts[form.lists];
  }
  return std::max_element(counts.begin() + 1, counts.end()) - counts.begin();
}

absl::StatusOr<Letters> ParseWord(std::string_view text) {
  ABSL_ASSIGN_OR_RETURN(Word word, Word::Parse(text));
  if (word.letters.empty()) return absl::InvalidArgumentError("a word is empty");
  return std::move(word.letters);
}

}  // namespace

class Known::Reader {
 public:
  explicit Reader(Known& known) : known_(known) {}

  absl::Status Add(Row row, int line) {
    ABSL_ASSIGN_OR_RETURN(const Letters word, ParseWord(row[0]));
    ABSL_ASSIGN_OR_RETURN(const PosSet pos, ParsePosCell(row[2]));
    Verdict& verdict = known_.verdicts_[word];
    words_[word] |= pos;
    const std::string spaced = absl::StrReplaceAll(row[1], {{"\u00A0", " "}});
    std::string_view cell = spaced;
    const bool forbids = absl::ConsumePrefix(&cell, "!");
    std::vector<Letters> parents;
    for (const std::string_view text :
         absl::StrSplit(cell, row[1] == row[0] ? '\n' : ' ', absl::SkipEmpty())) {
      ABSL_ASSIGN_OR_RETURN(parents.emplace_back(), ParseWord(text));
    }
    if (parents.size() > kMaxParents) {
      return absl::InvalidArgumentError(
          absl::StrCat("a word has at most ", kMaxParents, " parents"));
    }
    if (forbids) {
      if (parents.empty() || parents == std::vector{word}) {
        return absl::InvalidArgumentError("expected the parents of a split after '!'");
      }
      verdict.forbidden.push_back(absl::StrJoin(
          parents, " ", [](std::string* out, const Letters& each) { *out += ToUtf8(each); }));
    } else if (!parents.empty()) {
      if (!verdict.parents.empty() && verdict.parents != parents) {
        return absl::InvalidArgumentError(
            absl::StrCat("line ", verdict.line, " gives '", row[0], "' other parents"));
      }
      for (const Letters& parent : parents) words_.try_emplace(parent);
      verdict.parents = std::move(parents);
      verdict.line = line;
    }
    return absl::OkStatus();
  }

  // An added entry hides the pack's, so it takes over the pack's other spellings.
  std::vector<LexiconItem> Items(const Lexicon& lexicon) const {
    const std::uint8_t lists = UsualLists(lexicon);
    std::vector<LexiconItem> items;
    for (const auto& [word, pos] : words_) {
      const Letters folded = Fold(word);
      const Entry* entry = lexicon.Find(folded);
      const Form* old = lexicon.FindForm(entry, word);
      if (old != nullptr && old->lists != 0 && lexicon.Standard(old) == nullptr &&
          (pos & ~old->pos) == 0) {
        continue;
      }
      const std::uint8_t frequency = entry == nullptr ? 0 : entry->frequency;
      items.push_back({ToUtf8(folded),
                       {Capitals(word), pos, lists, kFrequency},
                       std::max(frequency, kFrequency)});
      for (const Form& form : lexicon.Forms(entry)) {
        if (&form != old || form.lists != 0) items.push_back({ToUtf8(folded), form});
      }
    }
    return items;
  }

 private:
  Known& known_;
  std::map<Letters, PosSet> words_;
};

absl::StatusOr<std::unique_ptr<Known>> Known::Read(const std::filesystem::path& path,
                                                   const Lexicon& lexicon) {
  auto known = std::make_unique<Known>();
  Reader reader(*known);
  ABSL_RETURN_IF_ERROR(ReadList(path, kColumns, /*unnamed=*/2,
                                [&](Row row, int line) { return reader.Add(row, line); }));
  ABSL_ASSIGN_OR_RETURN(known->bytes_, CompileLexicon(reader.Items(lexicon), path.string()));
  ABSL_ASSIGN_OR_RETURN(known->words_, Lexicon::Parse(known->bytes_));
  return known;
}

const Known::Verdict* Known::Find(const Letters& letters) const {
  const auto found = verdicts_.find(letters);
  return found == verdicts_.end() ? nullptr : &found->second;
}

}  // namespace wordkin
