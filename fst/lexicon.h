// The words of a language: a minimal automaton over their folded spellings, which numbers them, and
// a table of what is known about each.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/pos.h"
#include "text/word.h"

namespace wordkin {

// Frequencies are on the Zipf scale (log10 of occurrences in a billion tokens), in steps of
// 1 / kZipfSteps. Zero means unseen.
inline constexpr int kZipfSteps = 25;

// One spelling of an entry, such as essen or Essen.
struct Form {
  Letters Spell(LettersView folded) const;

  std::uint32_t capitals = 0;  // Bit i: letter i is in upper case.
  PosSet pos = 0;
  std::uint8_t lists = 0;  // One bit for each dictionary that has it as a lemma.
  std::uint8_t cased_frequency = 0;
  std::uint8_t inflected_frequency = 0;  // Of its other inflected forms together.
};

struct Entry {
  std::uint32_t first_form = 0;
  std::uint8_t forms = 0;
  std::uint8_t frequency = 0;
  // How many other entries start and end with this one, as 8 log2(1 + count).
  std::uint8_t starts = 0;
  std::uint8_t ends = 0;
};

// Points into the bytes that it was parsed from. A default one holds no word.
class Lexicon {
 public:
  // A state is a row of arcs, sorted by their byte of UTF-8. State 0 has none.
  struct Arc {
    std::uint32_t byte : 8;
    std::uint32_t target : 24;
    std::uint32_t before : 30;  // Words that leave this state by an earlier arc.
    std::uint32_t ends_word : 1;
    std::uint32_t last : 1;
  };

  // The place that a string of letters leads to.
  struct Cursor {
    std::uint32_t state = 0;
    std::uint32_t passed = 0;  // Words that sort before the string, or equal it.
    std::uint32_t longer = 0;  // Words that start with the string, and go on.
    bool alive = false;        // Some word starts with the string.
    bool at_word = false;
  };

  static absl::StatusOr<Lexicon> Parse(std::string_view bytes);

  bool empty() const { return entries_.empty(); }

  Cursor Start() const {
    return {.state = root_, .longer = static_cast<std::uint32_t>(entries_.size()), .alive = true};
  }
  Cursor Step(Cursor cursor, char32_t letter) const {
    return letter < 0x80 ? StepByte(cursor, letter) : StepWide(cursor, letter);
  }
  Cursor Walk(LettersView folded) const;

  // Sets `starts[i]` to the number of words that start with the letters before position i, and
  // `ends[i]` to the number that end with those from i on. A word does not count for itself.
  void CountRelatives(LettersView folded, std::vector<std::uint32_t>& starts,
                      std::vector<std::uint32_t>& ends) const;

  // The size of the longest word that `folded` starts with, and of the longest that it ends with.
  std::pair<size_t, size_t> LongestEdges(LettersView folded) const;

  // The `count` most frequent dictionary words that start with `prefix`, folded.
  std::vector<Letters> Commonest(LettersView prefix, size_t count) const;

  // Null unless the cursor is at the end of a word.
  const Entry* EntryAt(const Cursor& cursor) const {
    return cursor.at_word && cursor.passed - 1 < entries_.size() ? &entries_[cursor.passed - 1]
                                                                 : nullptr;
  }
  const Entry* Find(LettersView folded) const { return EntryAt(Walk(folded)); }

  // Empty for null.
  std::span<const Form> Forms(const Entry* entry) const;
  // The form spelt exactly so, or null.
  const Form* FindForm(const Entry* entry, LettersView letters) const;

 private:
  // Calls visit(count, forward, backward) after reading each count of letters from either end.
  void WalkBothWays(LettersView folded, const auto& visit) const;
  Cursor StepByte(const Cursor& cursor, std::uint32_t byte) const {
    for (size_t at = cursor.state; at != 0 && at < arcs_.size(); ++at) {
      const Arc& arc = arcs_[at];
      if (arc.byte == byte) {
        const std::uint32_t skipped = arc.before + arc.ends_word;
        const std::uint32_t end =
            arc.last != 0 || at + 1 == arcs_.size() ? cursor.longer : arcs_[at + 1].before;
        return {arc.target, cursor.passed + skipped, end - skipped, true, arc.ends_word != 0};
      }
      if (arc.byte > byte || arc.last != 0) break;
    }
    return {};
  }
  Letters WordAt(size_t number) const;
  Cursor StepWide(Cursor cursor, char32_t letter) const;

  std::span<const Arc> arcs_;
  std::span<const Entry> entries_;
  std::span<const Form> forms_;
  std::uint32_t root_ = 0;
  std::uint32_t backward_root_ = 0;  // Of a second automaton, which reads words from their end.
};

// The capitals among the first 32 letters, as in Form.
std::uint32_t Capitals(LettersView letters);

// Turns a table of words (see docs/packs.md) into bytes for Lexicon::Parse.
absl::StatusOr<std::string> CompileLexicon(const std::filesystem::path& table);

}  // namespace wordkin
