// Training words, in folds that keep each family together.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/grammar.h"
#include "fst/induce.h"
#include "neural/torch_plugin.h"
#include "tools/gold/gold.h"
#include "tools/sources/manifest.h"

namespace wordkin {

struct Example {
  Word input;
  int slot = -1;                              // Negative for retrieval.
  std::vector<std::vector<Letters>> answers;  // Each is the parents, or one derived word.
  float weight = 1;
  std::uint64_t family = 0;
  int fold = 0;
  bool combiner_only = false;
};

absl::Status AddExamples(const Gold& gold, const Manifest::DataFile& file, const Grammar& grammar,
                         std::vector<Example>& examples);

// Reads the manifest's training files. With `borrow`, a slot that they never fill takes the
// retrieval pairs that its written rules make.
absl::StatusOr<std::vector<Example>> ReadExamples(const Manifest& manifest,
                                                  const std::filesystem::path& data,
                                                  const Grammar& written, bool borrow);

// Each leaves out the examples of fold `held_out`, and those for the combiner only.
std::vector<Formation> ToFormations(std::span<const Example> examples, int held_out);
std::vector<NetworkExample> ToNetworkExamples(std::span<const Example> examples, int held_out);

// The letters that are frequent enough for the network to learn.
Letters CommonLetters(std::span<const Example> examples);

}  // namespace wordkin
