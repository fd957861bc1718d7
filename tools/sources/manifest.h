// The source of a pack: a folder with pack.toml and the trained weights.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hybrid/answer.h"

namespace wordkin {

struct Manifest {
  struct DataFile {
    std::filesystem::path path;    // Below the data folder, unless absolute.
    float weight = 1;              // Of each of its words, for the combiner and its calibration.
    float unmotivated_weight = 1;  // In training, of a word that is only ever its own parent.
    bool combiner_only = false;    // Neither the network nor the induced rules learn from it.
  };

  static absl::StatusOr<Manifest> Read(const std::filesystem::path& folder);

  std::filesystem::path NetworkFile() const { return folder / "network.safetensors"; }
  std::filesystem::path CalibrationFile() const { return folder / "calibration.safetensors"; }
  std::filesystem::path LemmatizerFile() const { return folder / "lemmatizer.safetensors"; }
  std::filesystem::path NarrowFile() const { return folder / "narrow.safetensors"; }
  std::filesystem::path CombinerFile(Task task) const {
    return folder / (std::string(kTaskNames[Index(task)]) + ".safetensors");
  }
  std::filesystem::path CompiledFile() const { return folder / (language + ".pack"); }
  std::filesystem::path TestsFile(Task task) const {
    return folder / (std::string(kTaskNames[Index(task)]) + "-tests.tsv");
  }

  std::filesystem::path folder;
  std::string language;
  std::filesystem::path grammar;
  std::filesystem::path induced;   // Written by training.
  std::filesystem::path imported;  // Written by `grammar import`. The path may be empty.
  std::filesystem::path lexicon;   // This one too.
  std::filesystem::path core;      // And this.
  std::vector<DataFile> train;
  std::vector<DataFile> dev;
  int examples = INT32_MAX;  // The most to learn from.
  int folds = 4;
  int hidden = 96;
  int network_epochs = 0;  // 0 leaves it to the number of examples.
  int combiner_epochs = 0;
  std::array<int, kTaskNames.size()> passed = {9, 13};  // See DistilSettings.
  int distilled = 300000;  // The most words that the narrow stages learn from, for each task.
  std::array<int, kTaskNames.size()> features = {12000, 7000};  // Of each combiner, at most.
};

bool IsLanguageCode(std::string_view text);

}  // namespace wordkin
