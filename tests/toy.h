// A copy of tests/toy, with gold files and a lexicon in its invented language.
#pragma once

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/support.h"
#include "tools/sources/pack_sources.h"
#include "tools/training/train.h"

namespace wordkin {

class Toy {
 public:
  Toy() {
    std::filesystem::copy(SourcePath("tests/toy"), folder_.path());
    std::mt19937 random(1);
    const auto syllable = [&] {
      return RandomWord(random, U"lmnpt", 1, 1) + RandomWord(random, U"aio", 1, 1);
    };
    std::string lexicon = "word\tlists\tlemma\n";
    for (const auto& [suffix, count] : {std::pair("", 300), std::pair("-dev", 50)}) {
      std::string retrieve = "word\tparents\n";
      std::string derive = "base\tslot\tword\n";
      for (int i = 0; i < count; ++i) {
        const std::string root =
            ToUtf8(syllable() + syllable() + syllable()) + (i % 2 == 0 ? "" : "n");
        const std::string agent = root + (i % 2 == 0 ? "ko" : "uk");
        const std::string first = ToUtf8(syllable() + syllable());
        absl::StrAppend(&lexicon, root, "\n", root, "ill\t0\t", root, "\n");
        absl::StrAppend(&derive, root, "\tAGENT\t", agent, "\n");
        absl::StrAppend(&retrieve, root, "\t", root, "\n", agent, "\t", root, "\n");
        absl::StrAppend(&retrieve, first, "s", root, "\t", first, " ", root, "\n");
      }
      folder_.Write(absl::StrCat("retrieve", suffix, ".tsv"), retrieve);
      folder_.Write(absl::StrCat("derive", suffix, ".tsv"), derive);
    }
    folder_.Write("lexicon.tsv", lexicon);
    options = {path(), path() / "checkpoints"};
  }

  const std::filesystem::path& path() const { return folder_.path(); }
  absl::Status Train() const { return TrainPack(Must(Manifest::Read(path())), options); }
  std::string Bytes() const {
    return Must(Must(PackSources::Open(Must(Manifest::Read(path())), /*cached=*/false))
                    .PackFile(/*index_families=*/true));
  }
  Engine Open() const { return Must(Engine::Open(folder_.Write("toy.pack", Bytes()))); }
  void Edit(std::string_view file, std::string_view from, std::string_view to) const {
    folder_.Write(file, absl::StrReplaceAll(ReadFile(path() / file), {{from, to}}));
  }

  TrainOptions options;

 private:
  TempFolder folder_;
};

}  // namespace wordkin
