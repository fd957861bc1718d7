// CoNLL-U: the keys WfParents and WfClass go at the end of MISC.
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "corpus/format.h"
#include "text/table.h"

namespace wordkin {
namespace {

enum Field : std::uint8_t { kId, kForm, kLemma, kUpos, kMisc = 9, kFields };

// The first two are the escapes of UD's SpacesAfter.
std::string Escape(std::string_view word) {
  return absl::StrReplaceAll(word, {{"\\", "\\\\"}, {"|", "\\p"}, {",", "\\c"}});
}

class Conllu final : public CorpusFormat {
 public:
  explicit Conllu(bool lderiv) : lderiv_(lderiv) {}

  void Scan(Chunk& chunk) const override {
    std::vector<std::string_view> fields;
    for (std::string_view text = chunk.text; !text.empty(); ++chunk.lines) {
      const std::string_view line = TakeLine(text);
      if (line.starts_with('#') || absl::StripLeadingAsciiWhitespace(line).empty()) continue;
      SplitAtTabs(line, fields);
      const std::string_view id = fields[kId];
      if (fields.size() != kFields) {
        chunk.Reject(
            absl::StrCat("expected 10 fields with tabs between them, and found ", fields.size()));
      } else if (!id.empty() &&
                 std::ranges::all_of(id, [](char c) { return absl::ascii_isdigit(c); })) {
        AddWord(fields, chunk);
      } else if (id.empty() || id.find_first_not_of("0123456789-.") != std::string_view::npos) {
        chunk.Reject("the ID is not a number, a range or a decimal");
      }
    }
  }

  std::string Render(std::span<const Answer> answers) const override {
    if (answers.empty()) return "";
    const Answer& answer = answers[0];
    const auto escape = [](std::string* out, const Parent& parent) { *out += Escape(parent.word); };
    std::string keys = absl::StrCat("WfParents=", absl::StrJoin(answer.parents, ",", escape),
                                    "|WfClass=", kClassNames[Index(answer.word_class)]);
    if (lderiv_ && answer.word_class == WordClass::kDerivative) {
      absl::StrAppend(&keys, "|LDeriv=", Escape(answer.parents[0].word));
    }
    return keys;
  }

 private:
  // Slot::detail.
  static constexpr std::uint32_t kFollows = 1;  // Other keys.
  static constexpr std::uint32_t kHasLDeriv = 2;
  static constexpr std::uint32_t kAnnotated = 4;

  static void AddWord(std::span<const std::string_view> fields, Chunk& chunk) {
    ++chunk.tokens;
    Chunk::Slot slot{Token::Of(fields[kForm], fields[kLemma], fields[kUpos]), chunk.lines};
    if (slot.token.role == Token::Role::kAlone) return;
    const std::string_view misc = absl::StripTrailingAsciiWhitespace(fields[kMisc]);
    if (misc == "_" || misc.empty()) {
      slot.replaced = misc.size();
    } else {
      slot.detail = kFollows;
      for (const std::string_view pair : absl::StrSplit(misc, '|')) {
        if (pair.starts_with("WfParents=") || pair.starts_with("WfClass="))
          slot.detail |= kAnnotated;
        if (pair.starts_with("LDeriv=")) slot.detail |= kHasLDeriv;
        if (pair.starts_with("Lang=")) slot.token.language = pair.substr(5);
      }
    }
    slot.at = chunk.Offset(misc.data() + misc.size()) - slot.replaced;
    chunk.slots.push_back(slot);
  }

  void Insert(const Chunk::Slot& slot, std::string& out) const override {
    if ((slot.detail & kAnnotated) != 0) return;
    if ((slot.detail & kFollows) != 0) out += '|';
    out += (slot.detail & kHasLDeriv) != 0
               ? slot.annotation.substr(0, slot.annotation.find("|LDeriv="))
               : slot.annotation;
  }

  bool lderiv_;
};

}  // namespace

std::unique_ptr<CorpusFormat> NewConllu(const FormatOptions& options) {
  return std::make_unique<Conllu>(options.lderiv);
}

}  // namespace wordkin
