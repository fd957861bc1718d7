// What libFuzzer tries on each of our parsers; WORDKIN_FUZZ names one. Any input may be refused.
// What is accepted is then used, and a broken law aborts.
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "corpus/pass.h"
#include "fst/examples.h"
#include "fst/lexicon_compiler.h"
#include "hybrid/core/core_compiler.h"
#include "hybrid/pack.h"
#include "lookup/lookup.h"
#include "lookup/open.h"
#include "lookup/to_rules.h"
#include "relations/family.h"
#include "relations/paradigm.h"
#include "text/sections.h"
#include "tools/gold/gold.h"
#include "tools/workbench/explain.h"

namespace wordkin {
namespace {

namespace fs = std::filesystem;

void Require(bool holds) {
  if (!holds) std::abort();
}

// In the current folder.
fs::path Store(const char* name, std::string_view bytes) {
  Require(WriteFile(name, bytes).ok());
  return name;
}

std::string Load(const fs::path& path) {
  return std::string(WholeFile::Open(path).value().bytes());
}

fs::path StoredPack(int version) {
  return absl::StrCat(WORDKIN_SOURCE "/tests/packs/version-", version, "/toy.pack");
}

void Use(Pack pack) {
  const Engine engine = Engine::Create(std::move(pack), {.threads = 1}).value();
  absl::StatusOr<Explainer> explainer = Explainer::Create(engine);
  for (const char* word : {"talaspilotanill", "Baker"}) {
    engine.Retrieve(word, {System::kNeural, 3}).IgnoreError();
    if (explainer.ok()) explainer->Explain({word}, {}, "bake").IgnoreError();
  }
  MakeParadigms(engine, std::vector<std::string>{"tala"}, {});
  Families(engine, {}).Of("tala");
}

void TryRules(std::string_view text) {
  const Source source{"g", std::string(text)};
  const absl::StatusOr<Syntax> syntax = ParseGrammar({&source, 1});
  const absl::StatusOr<std::string> bytes = syntax.ok() ? CompileGrammar(*syntax) : syntax.status();
  if (!bytes.ok()) return Require(bytes.status().message().starts_with("g:"));
  const std::string sources = JoinSources({&source, 1});
  Pack pack = Pack::FromSections({.grammar = *bytes, .sources = sources}).value();
  CheckExamples(*syntax, pack.grammar).IgnoreError();
  Use(std::move(pack));
}

// The input picks a stored pack and a section, and then changes bytes of that, four for each. The
// checksum is made anew, or nothing would get past it.
void TryPack(std::string_view input) {
  if (input.size() < 2) return;
  const auto byte = [&](size_t at) {
    return static_cast<size_t>(static_cast<unsigned char>(input[at]));
  };
  const std::uint64_t version = 1 + byte(0) % kPackSeal.version;
  static std::map<std::uint64_t, WholeFile> files;
  if (!files.contains(version))
    files[version] = WholeFile::Open(StoredPack(static_cast<int>(version))).value();
  std::vector<std::string> sections;
  for (std::string_view rest = files[version].bytes().substr(32); !rest.empty();)
    sections.emplace_back(TakeSection(rest).value());
  std::string& section = sections[byte(1) % sections.size()];
  for (size_t at = 2; at + 4 <= input.size() && !section.empty(); at += 4) {
    section[(byte(at) | byte(at + 1) << 8 | byte(at + 2) << 16) % section.size()] = input[at + 3];
  }
  if (input.size() % 4 == 1) section.resize(section.size() * byte(input.size() - 1) / 256);
  std::string body;
  for (const std::string& each : sections) AppendSection(each, body);
  absl::StatusOr<Pack> pack =
      Pack::Open(Store("pack", Seal{kPackSeal.magic, "", version}.Close(body)));
  if (pack.ok()) Use(*std::move(pack));
}

void TryAtt(std::string_view text) {
  const fs::path file = Store("att", text);
  for (const Direction direction : {Direction::kForward, Direction::kInverse}) {
    absl::StatusOr<CompiledNet> net = OpenTransducer(file, direction);
    if (!net.ok()) return;
    const Lookup lookup(*std::move(net));
    Lookup::Worker worker(lookup);
    for (const char* input : {"", "a", "cats", "ab ł"}) worker.Apply(input).IgnoreError();
  }
  if (const absl::StatusOr<std::string> rules = NetAsRules(ReadNet(file, {}).value(), {});
      rules.ok()) {
    const Source source{"g", *rules};
    const absl::Status status = ParseGrammar({&source, 1}).status();
    Require(status.ok() || absl::StrContains(status.message(), "expected a weight"));
  }
}

absl::StatusOr<std::string> Annotated(FormatOptions::Kind kind, std::string_view text) {
  static const TokenAnalyzer analyzer(
      Engine::Open(StoredPack(kPackSeal.version), {.threads = 1}).value(), {});
  const fs::path input = Store("in", text);
  OutputFile output = OutputFile::Open("out").value();
  absl::Status status =
      Pass(analyzer, {.format = {.kind = kind}, .keep_going = true, .cache = false, .threads = 1})
          .Annotate({&input, 1}, output);
  if (!status.ok()) return status;
  Require(output.Commit().ok());
  return Load("out");
}

// Of text that is not compressed.
void RequireSameLines(std::string_view before, std::string_view after) {
  Require(std::ranges::count(before, '\n') == std::ranges::count(after, '\n') ||
          !DecodeUtf8(before).ok());
}

void TryConllu(std::string_view text) {
  const absl::StatusOr<std::string> once = Annotated(FormatOptions::Kind::kConllu, text);
  if (!once.ok()) return;
  RequireSameLines(text, *once);
  Require(Annotated(FormatOptions::Kind::kConllu, *once) == once || !DecodeUtf8(text).ok());
}

void TryVertical(std::string_view text) {
  if (const auto output = Annotated(FormatOptions::Kind::kVertical, text); output.ok())
    RequireSameLines(text, *output);
}

void TryCore(std::string_view text) {
  const absl::StatusOr<CoreFile> core = CoreFile::Parse("core", text);
  if (!core.ok()) return;
  static const Pack stored = Pack::Open(StoredPack(kPackSeal.version)).value();
  const std::string bytes = CompileCore(*core, stored.grammar, stored.lexicon);
  std::string_view rest = bytes;
  Pack pack = stored;
  pack.core = AnswerTable::Take(rest).value();
  pack.families = {};
  Use(std::move(pack));
}

// Gold files, word lists, cores, and corpora that are tables.
void TryTables(std::string_view text) {
  const fs::path file = Store("table", text);
  if (const absl::StatusOr<Gold> gold = Gold::Read(file); gold.ok()) {
    Require(Gold::Read(Store("copy", gold->Text())).value().items.size() == gold->items.size());
  }
  CompileLexicon(file).IgnoreError();
  TryCore(text);
  Annotated(FormatOptions::Kind::kTable, text).IgnoreError();
}

}  // namespace
}  // namespace wordkin

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace wordkin;
  static const auto target =
      std::map<std::string_view, void (*)(std::string_view)>{
          {"rules", TryRules},   {"pack", TryPack},    {"att", TryAtt},
          {"conllu", TryConllu}, {"vrt", TryVertical}, {"tables", TryTables}}
          .at(std::getenv("WORDKIN_FUZZ"));
  target({data, size});
  return 0;
}
