// A compiled grammar: each rule is one weighted transducer, and their union is stored once for
// each direction.
#pragma once

#include <algorithm>
#include <bitset>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/pos.h"
#include "fst/syntax.h"
#include "fst/transducer.h"
#include "text/word.h"

namespace wordkin {

// Points into the bytes that it was parsed from.
class Grammar {
 public:
  struct RuleInfo {
    std::uint32_t name_begin = 0;
    std::uint32_t name_size = 0;
    std::array<PosSet, kMaxParents> from{};
    std::int16_t slot = -1;
    PosSet to = 0;
    Origin origin = Origin::kWritten;
  };

  static absl::StatusOr<Grammar> Parse(std::string_view bytes);

  // Reads a word, writes its parents.
  const Transducer& analyzer() const { return analyzer_; }
  // Reads a slot and a base, writes the word.
  const Transducer& generator() const { return generator_; }

  Label LabelOf(char32_t letter) const {
    const bool known = letter < common_letters_.size()
                           ? common_letters_[letter]
                           : std::ranges::binary_search(alphabet_, letter);
    return known ? static_cast<Label>(letter) : kOther;
  }
  std::span<const RuleInfo> rules() const { return rules_; }
  std::string_view RuleName(int rule) const {
    return names_.substr(rules_[rule].name_begin, rules_[rule].name_size);
  }
  // A number for each rule, which changes with its transducer. Old packs have none.
  std::span<const std::uint32_t> fingerprints() const { return fingerprints_; }
  bool has_imports() const { return has_imports_; }
  std::span<const char32_t> alphabet() const { return alphabet_; }
  const std::vector<std::string>& slots() const { return slots_; }
  // In any letter case. The error lists the slots.
  absl::StatusOr<int> FindSlot(std::string_view name) const;
  // Folded, each with the hyphen or apostrophe that joins it to its word.
  std::span<const LettersView> clitics() const { return clitics_; }
  // The parts of speech whose words start with a capital.
  PosSet capitalized() const { return capitalized_; }
  bool CapitalizesNouns() const { return (capitalized_ & kNoun) != 0; }

 private:
  Transducer analyzer_;
  Transducer generator_;
  std::span<const char32_t> alphabet_;
  std::bitset<0x800> common_letters_;  // Of the alphabet.
  std::span<const RuleInfo> rules_;
  std::string_view names_;
  std::span<const std::uint32_t> fingerprints_;
  std::vector<std::string> slots_;
  std::vector<LettersView> clitics_;
  PosSet capitalized_ = 0;
  bool has_imports_ = false;
};

// Returns bytes for Grammar::Parse. A rule that needs too many states is an error that names it.
absl::StatusOr<std::string> CompileGrammar(const Syntax& syntax);

}  // namespace wordkin
