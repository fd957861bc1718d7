// Which files of a run are done, so that the same command goes on where it was stopped.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "corpus/files.h"

namespace wordkin {

// The file's whole path, size and time of change.
std::string Fingerprint(const std::filesystem::path& path);

// A hidden file in the folder of outputs, with a line for each finished file.
class Journal {
 public:
  // `settings` is whatever else decides the outputs.
  static absl::StatusOr<Journal> Open(const std::filesystem::path& folder, std::string settings);

  // False if the settings, the input or the output has changed since.
  bool IsDone(const CorpusFiles::File& file) const {
    return done_.contains(Line(Fingerprint(file.input), file));
  }
  // Takes the input's fingerprint from before it was read.
  absl::Status SetDone(const std::string& input, const CorpusFiles::File& file);

 private:
  std::string Line(const std::string& input, const CorpusFiles::File& file) const;

  std::filesystem::path path_;
  std::string settings_;
  absl::flat_hash_set<std::string> done_;
  std::ofstream stream_;
};

}  // namespace wordkin
