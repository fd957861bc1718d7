// Small helpers that the tests share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "fst/grammar.h"
#include "hybrid/engine.h"
#include "text/word.h"

namespace wordkin {

// The value, or a failed test.
template <class T>
T Must(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(std::string(result.status().message()));
  return *std::move(result);
}

template <class T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return std::string(result.status().message());
}

std::filesystem::path SourcePath(std::string_view relative);
std::filesystem::path BuildPath(std::string_view relative);
std::filesystem::path PackPath(std::string_view language);
std::string ReadFile(const std::filesystem::path& path);

inline constexpr const char* kLanguages[] = {"cs", "de", "en", "es", "fr", "nl", "ru"};

// A shipped pack.
Engine OpenPack(std::string_view language, const EngineOptions& options = {});
// `known` is the text of the file.
Engine OpenWithKnown(std::string_view language, std::string_view known);
// Of the best answer, with spaces between them.
std::string Parents(const Engine& engine, std::string_view word);

// A folder that is removed with the object.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path Write(std::string_view name, std::string_view text) const;

 private:
  std::filesystem::path path_;
};

// A grammar and the bytes that it points into. Its file is called "g".
struct TestGrammar {
  static absl::StatusOr<TestGrammar> Compile(std::string_view text);

  Syntax syntax;
  std::shared_ptr<std::string> bytes;
  Grammar grammar;
};

Letters RandomWord(std::mt19937& random, LettersView letters, int shortest, int longest);

}  // namespace wordkin
