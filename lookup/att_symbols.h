// What the labels of an AT&T text stand for. Each toolkit has its own conventions.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lookup/net.h"

namespace wordkin {

struct AttOptions {
  // The symbols themselves; or OpenFst's numbers, as code points or as bytes.
  enum class Labels : std::uint8_t { kAuto, kText, kUnicode, kBytes };

  Labels labels = Labels::kAuto;
  // OpenFst's symbol tables, for labels that are numbers. One alone serves both tapes.
  std::filesystem::path input_symbols;
  std::filesystem::path output_symbols;
  std::string key;  // Which transducer of an OpenFst archive.
};

// What a first reading of the text found.
struct AttText {
  struct Name {
    std::string_view text;
    int line = 0;  // The first that has it.
  };

  std::vector<Name> names;
  bool weighted = false;
  bool ends_in_tab = false;  // As lttoolbox's arcs do.
  // It has what only OpenFst writes: spaces between fields, a weight on only some lines or in its
  // own notation, an arc after a final state, or another start than 0.
  bool by_openfst = false;
  bool by_hfst = false;  // Every line has a weight with six decimals.
};

class AttSymbols {
 public:
  enum Tape : std::uint8_t { kInput, kOutput };

  // Sets the net's dialect, and later adds its symbols. The arguments must outlive the object.
  static absl::StatusOr<AttSymbols> Create(const AttText& text, std::string_view source,
                                           const AttOptions& options, Net& net);

  // Takes an index into the text's names.
  absl::StatusOr<Label> Resolve(int name, Tape tape) {
    return labels_[tape][name] >= 0 ? labels_[tape][name] : ResolveNew(name, tape);
  }

  // Whether the text has `@0@`, which OpenFst never writes.
  bool has_xerox_epsilon() const { return xerox_; }

 private:
  using Table = absl::flat_hash_map<std::uint64_t, std::string>;

  AttSymbols(const AttText& text, std::string_view source, Net& net);

  absl::StatusOr<Label> ResolveNew(int name, Tape tape);
  absl::StatusOr<Label> FromNumber(std::string_view name, Tape tape);
  absl::StatusOr<Label> FromText(std::string_view name);

  const AttText& text_;
  std::string_view source_;
  Net& net_;
  bool xerox_ = false;
  bool names_spaces_ = false;  // As <space>.
  AttOptions::Labels kind_ = AttOptions::Labels::kText;
  std::vector<Table> tables_;  // None, or one for each tape.
  std::array<std::vector<Label>, 2> labels_;
};

}  // namespace wordkin
