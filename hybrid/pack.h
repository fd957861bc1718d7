// One language, compiled: a versioned and checksummed file that is used as it lies in memory.
// docs/packs.md describes the format.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "fst/grammar.h"
#include "fst/lexicon.h"
#include "hybrid/answer.h"
#include "hybrid/core/answer_table.h"
#include "hybrid/ranking/calibration.h"
#include "hybrid/ranking/narrow_model.h"
#include "neural/model.h"
#include "neural/ranker.h"
#include "text/file.h"
#include "text/sealed.h"

namespace wordkin {

inline constexpr Seal kPackSeal{"WORDKIN\n", "pack", 7};

using Calibrations = std::array<std::array<Calibration, kSystemNames.size()>, kTaskNames.size()>;

inline constexpr char kLexiconStampKey[] = "lexicon";

// As a safetensors file, whose metadata says which word list the pack was trained with.
std::string WriteCalibrations(const Calibrations& calibrations, const std::string& lexicon_stamp);

// The files of a grammar, for a pack to explain itself by.
std::string JoinSources(std::span<const Source> sources);

struct PackSections {
  // The whole file.
  std::string Join() const;

  std::string_view grammar;
  // Any of the others may be empty. A pack without a network has no combiner.
  std::string_view lexicon;
  std::string_view network;
  std::array<std::string_view, kTaskNames.size()> combiners;
  std::string_view calibrations;
  std::string_view lemmatizer;
  std::string_view sources;   // From JoinSources.
  std::string_view core;      // From CompileCore.
  std::string_view families;  // See relations/family_index.h.
  std::string_view narrow;
};

struct Pack {
  static absl::StatusOr<Pack> Open(const std::filesystem::path& path);
  // The pack points into the sections.
  static absl::StatusOr<Pack> FromSections(const PackSections& sections);

  // None in a pack before version 4.
  absl::StatusOr<std::vector<Source>> Sources() const;

  Grammar grammar;
  Lexicon lexicon;
  std::optional<Model> network;
  std::array<std::optional<Ranker>, kTaskNames.size()> combiners;
  Calibrations calibrations;
  std::optional<Ranker> lemmatizer;
  NarrowModels narrow;
  AnswerTable core;
  std::string_view families;
  std::string_view lexicon_section;
  std::string_view sources;
  // Of the sections that guessing reads, and of the network's.
  size_t bytes = 0;
  size_t network_bytes = 0;
  WholeFile file;
  std::uint64_t checksum = 0;                       // Of the file.
  std::vector<std::shared_ptr<const void>> owners;  // Of the sections that are not in the file.
};

}  // namespace wordkin
