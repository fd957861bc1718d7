#include "corpus/format.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "corpus/stream.h"
#include "text/table.h"

namespace wordkin {

using Kind = FormatOptions::Kind;

absl::Status CorpusFormat::Start(std::string_view& text, std::string& out) {
  const std::string_view whole = std::exchange(text, StripByteOrderMark(text));
  out.append(whole.begin(), text.begin());
  return absl::OkStatus();
}

size_t CorpusFormat::Whole(std::string_view text) const {
  if (text.ends_with('\r')) text.remove_suffix(1);  // A line feed may yet follow.
  return text.find_last_of("\r\n") + 1;
}

void CorpusFormat::Write(Chunk& chunk) const {
  chunk.output.reserve(chunk.text.size() + chunk.annotations.size() + 2 * chunk.slots.size());
  size_t copied = 0;
  for (const Chunk::Slot& slot : chunk.slots) {
    if (slot.annotation.empty()) continue;
    chunk.output.append(chunk.text, copied, slot.at - copied);
    Insert(slot, chunk.output);
    copied = slot.at + slot.replaced;
  }
  chunk.output.append(chunk.text, copied);
}

std::optional<Kind> KindOfPath(const std::filesystem::path& path) {
  constexpr std::pair<std::string_view, Kind> kExtensions[] = {
      {".conllu", Kind::kConllu}, {".vrt", Kind::kVertical}, {".vert", Kind::kVertical},
      {".tsv", Kind::kTable},     {".csv", Kind::kTable},    {".txt", Kind::kText}};
  const std::string extension = SplitCompression(path).first.extension();
  for (const auto& [name, kind] : kExtensions) {
    if (absl::EqualsIgnoreCase(name, extension)) return kind;
  }
  return std::nullopt;
}

absl::StatusOr<Kind> KindOfText(std::string_view head) {
  head = StripByteOrderMark(head);
  std::string_view line;
  while (!head.empty() && (line.empty() || line.starts_with('#'))) line = TakeLine(head);
  if (line.empty() || line.starts_with('#') ||
      (absl::ascii_isdigit(line[0]) && std::ranges::count(line, '\t') == 9)) {
    return Kind::kConllu;
  }
  if (line.starts_with('<') && line.ends_with('>')) return Kind::kVertical;
  return absl::InvalidArgumentError(
      "its name and its start do not show the format; give --input-format");
}

std::unique_ptr<CorpusFormat> NewFormat(Kind kind, const FormatOptions& options) {
  if (kind == Kind::kConllu) return NewConllu(options);
  if (kind == Kind::kVertical) return NewVertical(options);
  return kind == Kind::kText ? NewPlainText() : NewDelimited(options, kind == Kind::kParent);
}

void SplitAtTabs(std::string_view line, std::vector<std::string_view>& fields) {
  fields.clear();
  for (size_t tab = line.find('\t'); tab != std::string_view::npos; tab = line.find('\t')) {
    fields.emplace_back(line.data(), tab);
    line.remove_prefix(tab + 1);
  }
  fields.push_back(line);
}

size_t FindColumn(std::span<const std::string_view> header, std::string_view wanted,
                  std::initializer_list<std::string_view> usual) {
  for (const std::string_view name :
       wanted.empty() ? std::span(usual) : std::span(&std::as_const(wanted), 1)) {
    const auto found = std::ranges::find_if(header, [&](std::string_view cell) {
      return absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(cell), name);
    });
    if (found != header.end()) return found - header.begin();
  }
  size_t number = 0;
  return absl::SimpleAtoi(wanted, &number) && (header.empty() || number <= header.size())
             ? number - 1
             : SIZE_MAX;
}

absl::StatusOr<TokenColumns> TokenColumns::Find(std::span<const std::string_view> header,
                                                const FormatOptions& options) {
  const TokenColumns columns{FindColumn(header, options.word_column, {"word", "form", "token"}),
                             FindColumn(header, options.lemma_column, {"lemma"}),
                             FindColumn(header, options.pos_column, {"upos", "pos", "tag"})};
  for (const auto& [column, name] : {std::pair(columns.word, options.word_column),
                                     {columns.lemma, options.lemma_column},
                                     {columns.pos, options.pos_column}}) {
    if (column == SIZE_MAX && !name.empty()) {
      return absl::InvalidArgumentError(absl::StrCat("there is no column '", name, "'"));
    }
  }
  return columns;
}

}  // namespace wordkin
