// CoNLL-U and CoNLL-U Plus: the keys WfParents and WfClass go at the end of MISC.
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "corpus/byte_search.h"
#include "corpus/columns.h"
#include "text/lines.h"
#include "text/table.h"

namespace wordkin {
namespace {

constexpr std::string_view kUsualColumns = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC";
constexpr std::string_view kParents = "WfParents=";
constexpr std::string_view kClass = "WfClass=";
constexpr std::string_view kLDeriv = "LDeriv=";

using Names = std::vector<std::string>;

// The first two are the escapes of UD's SpacesAfter.
std::string Escape(std::string_view word) {
  return absl::StrReplaceAll(word, {{"\\", "\\\\"}, {"|", "\\p"}, {",", "\\c"}});
}

Names SplitNames(std::string_view names) {
  return absl::StrSplit(names, absl::ByAsciiWhitespace(), absl::SkipEmpty());
}

// Empty unless the comment is `global.columns`.
Names DeclaredColumns(std::string_view comment) {
  for (const std::string_view piece : {"#", "global.columns", "="}) {
    if (!absl::ConsumePrefix(&comment, piece)) return {};
    comment = absl::StripLeadingAsciiWhitespace(comment);
  }
  return SplitNames(comment);
}

bool IsBlank(std::string_view line) { return absl::StripLeadingAsciiWhitespace(line).empty(); }

// MISC with the keys of `annotation` where those of an earlier run stood, or else at its end. A
// treebank's own LDeriv stays: ours is the one that follows our class and repeats our parent.
std::string Renewed(std::string_view misc, std::string_view annotation) {
  std::vector<std::string_view> fresh = absl::StrSplit(annotation, '|', absl::SkipEmpty());
  std::vector<std::string_view> pairs;
  std::string_view last;
  for (const std::string_view pair : absl::StrSplit(misc, '|')) {
    const std::string_view key = pair.substr(0, pair.find('=') + 1);
    const bool ours =
        key == kParents || key == kClass ||
        (key == kLDeriv && last.starts_with(kClass) &&
         absl::StrContains(misc, absl::StrCat(kParents, pair.substr(key.size()), "|")));
    last = pair;
    const auto same = std::ranges::find_if(
        fresh, [&](std::string_view each) { return !key.empty() && each.starts_with(key); });
    if (!ours || same != fresh.end()) pairs.push_back(ours ? *same : pair);
    if (same != fresh.end()) fresh.erase(same);
  }
  pairs.insert(pairs.end(), fresh.begin(), fresh.end());
  return pairs.empty() ? "_" : absl::StrJoin(pairs, "|");
}

class Conllu final : public CorpusFormat {
 public:
  explicit Conllu(bool lderiv) : lderiv_(lderiv) {}

  // A program that writes a sentence and waits gets its answer.
  bool HasHead(std::string_view text) const override {
    for (text = StripByteOrderMark(text); !text.empty();) {
      const std::string_view line = TakeLine(text);
      if (!line.starts_with('#') && absl::StrContains(line, '\t')) return true;
    }
    return false;
  }

  absl::Status Start(std::string_view& text, bool first, std::string& out) override {
    TakeByteOrderMark(text, first, out);
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view line = TakeLine(rest);
      if (!line.starts_with('#') && !IsBlank(line)) break;
      if (DeclaredColumns(line).empty()) continue;
      names_ = DeclaredColumns(line);
      out.append(text.begin(), first ? rest.begin() : line.begin());
      text = rest;
      break;
    }
    for (const auto& [place, name] : {std::pair(&id_, "ID"),
                                      {&form_, "FORM"},
                                      {&lemma_, "LEMMA"},
                                      {&upos_, "UPOS"},
                                      {&misc_, "MISC"}}) {
      *place = FindColumn(names_, {name});
    }
    if (upos_ == SIZE_MAX) upos_ = FindColumn(names_, {"UPOSTAG"});
    if (form_ != SIZE_MAX || lemma_ != SIZE_MAX) return absl::OkStatus();
    return absl::InvalidArgumentError("global.columns names neither FORM nor LEMMA");
  }

  absl::Status CheckWritable() const override {
    if (misc_ != SIZE_MAX) return absl::OkStatus();
    return absl::InvalidArgumentError("global.columns lacks MISC, which takes the annotation");
  }

  std::string Columns() const override { return absl::StrJoin(names_, " "); }
  int closing_line_ends() const override { return 2; }

  void Scan(Chunk& chunk) const override {
    std::vector<std::string_view> fields;
    for (std::string_view text = chunk.text; !text.empty(); ++chunk.lines) {
      const std::string_view line = TakeLine(text);
      if (line.starts_with('#') && (id_ == 0 || !absl::StrContains(line, '\t'))) {
        if (const Names names = DeclaredColumns(line); !names.empty() && names != names_)
          chunk.Reject("global.columns differs from the columns of the lines before it");
        continue;
      }
      if (IsBlank(line)) continue;
      SplitAtTabs(line, fields);
      const std::string_view id = id_ < fields.size() ? fields[id_] : "1";
      if (fields.size() != names_.size()) {
        chunk.Reject(absl::StrCat("expected ", names_.size(),
                                  " fields with tabs between them, and found ", fields.size()));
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
    std::string keys = absl::StrCat(kParents, absl::StrJoin(answer.parents, ",", escape), "|",
                                    kClass, kClassNames[Index(answer.word_class)]);
    if (lderiv_ && answer.word_class == WordClass::kDerivative) {
      absl::StrAppend(&keys, "|", kLDeriv, Escape(answer.parents[0].word));
    }
    return keys;
  }

 private:
  // Slot::detail: MISC has a key like ours already.
  static constexpr std::uint32_t kRenews = 1;

  void AddWord(std::span<const std::string_view> fields, Chunk& chunk) const {
    ++chunk.tokens;
    const auto field = [&](size_t column) { return column < fields.size() ? fields[column] : ""; };
    Chunk::Slot slot{Token::Of(field(form_), field(lemma_), field(upos_)), chunk.lines};
    const std::string_view misc = absl::StripTrailingAsciiWhitespace(field(misc_));
    const bool annotated = misc.size() > kClass.size() && absl::StrContains(misc, "Wf");
    if (slot.token.role == Token::Role::kAlone && !annotated) return;
    if (misc.size() > 1) {
      for (const std::string_view pair : absl::StrSplit(misc, '|')) {
        if (annotated || pair.starts_with(kLDeriv)) slot.detail = kRenews;
        if (pair.starts_with("Lang=")) slot.token.language = pair.substr(5);
      }
    }
    if (misc_ != SIZE_MAX) slot.at = chunk.Offset(misc.begin());
    slot.replaced = misc.size();
    chunk.slots.push_back(slot);
  }

  void Insert(const Chunk::Slot& slot, std::string_view misc, std::string& out) const override {
    // A run with a pack for the token's language may have left an answer, and this one has none.
    const bool foreign = slot.annotation.empty() && !slot.token.language.empty();
    if (slot.detail == kRenews && !foreign) {
      out += Renewed(misc, slot.annotation);
    } else if (slot.annotation.empty()) {
      out += misc;
    } else {
      if (misc != "_" && !misc.empty()) out.append(misc) += '|';
      out += slot.annotation;
    }
  }

  bool lderiv_;
  Names names_ = SplitNames(kUsualColumns);
  // SIZE_MAX for a column that the file lacks.
  size_t id_ = 0, form_ = 0, lemma_ = 0, upos_ = 0, misc_ = 0;
};

}  // namespace

std::unique_ptr<CorpusFormat> NewConllu(const FormatOptions& options) {
  return std::make_unique<Conllu>(options.lderiv);
}

}  // namespace wordkin
