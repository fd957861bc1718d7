#include "corpus/format.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "text/codec.h"
#include "text/lines.h"

namespace wordkin {

using Kind = FormatOptions::Kind;

void CorpusFormat::TakeByteOrderMark(std::string_view& text, bool first, std::string& out) {
  const std::string_view whole = std::exchange(text, StripByteOrderMark(text));
  if (first) out.append(whole.begin(), text.begin());
}

size_t CorpusFormat::Whole(std::string_view text) const { return WholeLines(text); }

void CorpusFormat::Write(Chunk& chunk) const {
  size_t size = chunk.text.size();
  for (const Chunk::Slot& slot : chunk.slots) size += slot.annotation.size() + 2;
  chunk.output.reserve(size);
  size_t copied = 0;
  for (const Chunk::Slot& slot : chunk.slots) {
    chunk.output.append(chunk.text, copied, slot.at - copied);
    Insert(slot, {&chunk.text[slot.at], slot.replaced}, chunk.output);
    copied = slot.at + slot.replaced;
  }
  chunk.output.append(chunk.text, copied);
}

std::optional<Kind> KindOfPath(const std::filesystem::path& path) {
  constexpr std::pair<std::string_view, Kind> kExtensions[] = {
      {".conllu", Kind::kConllu}, {".conllup", Kind::kConllu}, {".vrt", Kind::kVertical},
      {".vert", Kind::kVertical}, {".tsv", Kind::kTable},      {".csv", Kind::kCsv},
      {".txt", Kind::kText}};
  const std::string extension = SplitCompression(path).first.extension();
  for (const auto& [name, kind] : kExtensions) {
    if (absl::EqualsIgnoreCase(name, extension)) return kind;
  }
  return std::nullopt;
}

std::optional<Kind> KindOfText(std::string_view head) {
  head = StripByteOrderMark(head);
  std::string_view line;
  while (!head.empty() && (line.empty() || line.starts_with('#'))) {
    line = TakeLine(head);
    if (line.starts_with("# global.columns")) return Kind::kConllu;
  }
  if (line.empty() || line.starts_with('#') ||
      (absl::ascii_isdigit(line[0]) && std::ranges::count(line, '\t') == 9)) {
    return Kind::kConllu;
  }
  if (line.starts_with('<') && line.ends_with('>')) return Kind::kVertical;
  return std::nullopt;
}

std::unique_ptr<CorpusFormat> NewFormat(Kind kind, const FormatOptions& options,
                                        const Polyglot& polyglot) {
  if (kind == Kind::kConllu) return NewConllu(options);
  if (kind == Kind::kVertical) return NewVertical(options);
  return kind == Kind::kText ? NewPlainText(polyglot) : NewDelimited(kind, options);
}

}  // namespace wordkin
