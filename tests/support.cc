#include "tests/support.h"

#include <cstdlib>
#include <fstream>

#include "absl/status/status_macros.h"

namespace wordkin {

std::filesystem::path SourcePath(std::string_view relative) {
  return std::filesystem::path(WORDKIN_SOURCE) / relative;
}

std::filesystem::path BuildPath(std::string_view relative) {
  return std::filesystem::path(WORDKIN_BUILD) / relative;
}

std::filesystem::path PackPath(std::string_view language) {
  return BuildPath("packs") / (std::string(language) + ".pack");
}

std::string ReadFile(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

Engine OpenPack(std::string_view language, const EngineOptions& options) {
  return Must(Engine::Open(PackPath(language), options));
}

Engine OpenWithKnown(std::string_view language, std::string_view known) {
  return OpenPack(language, {.known = TempFolder().Write("known.tsv", known)});
}

std::string Parents(const Engine& engine, std::string_view word) {
  return AnswerText(Task::kRetrieve, Must(engine.Retrieve(word))[0]);
}

TempFolder::TempFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "wordkin-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::Write(std::string_view name, std::string_view text) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  EXPECT_TRUE(std::ofstream(path_ / name, std::ios::binary) << text);
  return path_ / name;
}

absl::StatusOr<TestGrammar> TestGrammar::Compile(std::string_view text) {
  const Source source{"g", std::string(text)};
  TestGrammar compiled{.bytes = std::make_shared<std::string>()};
  ABSL_ASSIGN_OR_RETURN(compiled.syntax, ParseGrammar({&source, 1}));
  ABSL_ASSIGN_OR_RETURN(*compiled.bytes, CompileGrammar(compiled.syntax));
  ABSL_ASSIGN_OR_RETURN(compiled.grammar, Grammar::Parse(*compiled.bytes));
  return compiled;
}

Letters RandomWord(std::mt19937& random, LettersView letters, int shortest, int longest) {
  Letters word(shortest + random() % (longest - shortest + 1), ' ');
  for (char32_t& letter : word) letter = letters[random() % letters.size()];
  return word;
}

}  // namespace wordkin
