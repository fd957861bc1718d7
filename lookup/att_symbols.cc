#include "lookup/att_symbols.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "text/file.h"
#include "text/lines.h"
#include "text/notes.h"
#include "text/word.h"

namespace wordkin {
namespace {

using Kind = AttOptions::Labels;

std::string Unescaped(std::string_view name) {
  return absl::StrReplaceAll(name, {{"@_SPACE_@", " "}, {"@_TAB_@", "\t"}, {"@_COLON_@", ":"}});
}

bool IsOpenFstEpsilon(std::string_view name) { return name == "<eps>" || name == "<epsilon>"; }

// Lines of a symbol and its number.
absl::StatusOr<absl::flat_hash_map<std::uint64_t, std::string>> ReadSymbols(
    const std::filesystem::path& path) {
  ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::OpenText(path));
  absl::flat_hash_map<std::uint64_t, std::string> table;
  std::string_view text = StripByteOrderMark(file.bytes());
  for (int line = 1; !text.empty(); ++line) {
    const std::string_view row = absl::StripTrailingAsciiWhitespace(TakeLine(text));
    if (row.empty()) continue;
    const size_t gap = row.find_last_of("\t ");
    std::uint64_t number = 0;
    if (gap == std::string_view::npos || gap == 0 ||
        !absl::SimpleAtoi(row.substr(gap + 1), &number)) {
      return absl::InvalidArgumentError(
          absl::StrCat(path.string(), ":", line, ": expected a symbol and its number"));
    }
    const std::string_view symbol = absl::StripAsciiWhitespace(row.substr(0, gap));
    table[number] = symbol.empty() ? " " : symbol;
  }
  return table;
}

// Labels that are all numbers, some of several digits, may be OpenFst's. Where foma could have
// written the text too, they are so only if they spell letters.
absl::StatusOr<Kind> GuessLabels(const AttText& text, std::string_view source) {
  constexpr size_t kFewestLetters = 3;
  size_t letters = 0;
  bool beyond_ascii = false;
  bool several_digits = false, control = false, wide = false, leads = false, continues = false;
  for (const auto& [name, line] : text.names) {
    std::uint32_t number = 0;
    if (!std::ranges::all_of(name, absl::ascii_isdigit) || !absl::SimpleAtoi(name, &number)) {
      return Kind::kText;
    }
    letters += number < 0xF0000 && (IsAlphabetic(number) || number == 0) ? 1 : 0;
    beyond_ascii |= number >= 0xC0 && number < 0x530;
    several_digits |= number > 9;
    control |= number > 0 && number < ' ';
    wide |= number > 0xFF;
    leads |= number >= 0xC2;
    continues |= number >= 0x80 && number < 0xC0;
  }
  if (!several_digits || text.by_hfst) return Kind::kText;
  if (!text.by_openfst && !control) {
    const bool spells = 2 * letters > text.names.size() &&
                        (letters >= std::min(kFewestLetters, text.names.size()) || beyond_ascii);
    Tell(Note::kCaution, absl::StrCat(source, ": the labels are read as ",
                                      spells ? "OpenFst's numbers of letters"
                                             : "symbols, and not as numbers of letters",
                                      "; --labels says what they are"));
    if (!spells) return Kind::kText;
  }
  if (!control) return !wide && leads && continues ? Kind::kBytes : Kind::kUnicode;
  return absl::InvalidArgumentError(
      "every label is a number; give their symbol table with --symbols, or say with --labels what "
      "they are");
}

}  // namespace

AttSymbols::AttSymbols(const AttText& text, std::string_view source, Net& net)
    : text_(text), source_(source), net_(net) {
  labels_.fill(std::vector<Label>(text.names.size(), -1));
  bool foma = !text.weighted;
  for (const auto& [name, line] : text.names)
    xerox_ |= name == "@0@" || name == "@_EPSILON_SYMBOL_@";
  names_spaces_ = text.by_openfst;
  for (const auto& [name, line] : text.names) {
    names_spaces_ |= IsOpenFstEpsilon(name);
    foma &= (xerox_ || !IsOpenFstEpsilon(name)) &&
            (!absl::StrContains(name, "@_") || Unescaped(name) == name);
  }
  net.dialect = foma ? Dialect::kFoma : Dialect::kHfst;
}

absl::StatusOr<AttSymbols> AttSymbols::Create(const AttText& text, std::string_view source,
                                              const AttOptions& options, Net& net) {
  AttSymbols symbols(text, source, net);
  const auto& [labels, input, output, key] = options;
  symbols.kind_ = labels;
  if (!input.empty() || !output.empty()) {
    for (const auto& path : {input.empty() ? output : input, output.empty() ? input : output}) {
      ABSL_ASSIGN_OR_RETURN(symbols.tables_.emplace_back(), ReadSymbols(path));
    }
  } else if (labels == Kind::kAuto) {
    ABSL_ASSIGN_OR_RETURN(symbols.kind_, At(source, GuessLabels(text, source)));
  }
  if (symbols.kind_ != Kind::kText) net.dialect = Dialect::kHfst;
  return symbols;
}

absl::StatusOr<Label> AttSymbols::ResolveNew(int name, Tape tape) {
  const auto& [text, line] = text_.names[name];
  const absl::StatusOr<Label> label =
      kind_ == Kind::kText ? FromText(text) : FromNumber(text, tape);
  if (!label.ok()) return At(absl::StrCat(source_, ":", line), label.status());
  return labels_[tape][name] = *label;
}

absl::StatusOr<Label> AttSymbols::FromNumber(std::string_view name, Tape tape) {
  std::uint64_t number = 0;
  if (!absl::SimpleAtoi(name, &number)) {
    return absl::InvalidArgumentError(absl::StrCat("the label '", name, "' is not a number"));
  }
  if (number == 0) return kEpsilon;
  if (!tables_.empty()) {
    if (const auto found = tables_[tape].find(number); found != tables_[tape].end()) {
      return FromText(found->second);
    }
    return absl::InvalidArgumentError(absl::StrCat("the symbol table has no number ", number));
  }
  if (kind_ == Kind::kBytes && number <= 0xFF)
    return net_.LabelOf(std::string(1, static_cast<char>(number)));
  if (kind_ == Kind::kUnicode && (number < 0xD800 || (number >= 0xE000 && number < 0xF0000))) {
    return net_.LabelOf(ToUtf8(Letters(1, static_cast<char32_t>(number))));
  }
  // Pynini numbers its symbols of several characters from U+F0000 on.
  return absl::InvalidArgumentError(
      absl::StrCat("the label ", number, " is no character; give its symbol table with --symbols"));
}

absl::StatusOr<Label> AttSymbols::FromText(std::string_view name) {
  if (name.empty()) return absl::InvalidArgumentError("a symbol is empty");
  ABSL_RETURN_IF_ERROR(DecodeUtf8(name).status());
  if (name == "@0@" || name == "@_EPSILON_SYMBOL_@") return kEpsilon;
  if (!xerox_ && (IsOpenFstEpsilon(name) || (text_.ends_in_tab && name == "ε"))) return kEpsilon;
  if (!xerox_ && (names_spaces_ || !tables_.empty()) && name == "<space>") return net_.LabelOf(" ");
  if (!xerox_ && name == "<space>") {
    Tell(Note::kCaution, absl::StrCat(source_, ": <space> is read as a symbol, as in foma; for a ",
                                      "space, write @_SPACE_@"));
  }
  if (name == "@_IDENTITY_SYMBOL_@") return kIdentity;
  if (name == "@_UNKNOWN_SYMBOL_@") return kUnknown;
  return net_.LabelOf(Unescaped(name));
}

}  // namespace wordkin
