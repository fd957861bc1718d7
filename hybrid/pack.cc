#include "hybrid/pack.h"

#include <xxhash.h>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "text/sections.h"

namespace wordkin {
namespace {

constexpr std::string_view kMagic = "WORDKIN\n";
constexpr std::uint64_t kVersion = 2;
constexpr size_t kCalibrationValues = 2 * kSystemNames.size();

std::uint64_t Checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::array<std::string_view*, 7> InOrder(PackSections& sections) {
  return {&sections.grammar,
          &sections.lexicon,
          &sections.network,
          &sections.combiners[Index(Task::kRetrieve)],
          &sections.combiners[Index(Task::kDerive)],
          &sections.calibrations,
          &sections.lemmatizer};
}

absl::StatusOr<Calibrations> ParseCalibrations(std::string_view bytes) {
  ABSL_ASSIGN_OR_RETURN(const TensorFile file, TensorFile::Parse(bytes));
  Calibrations calibrations;
  for (size_t task = 0; task < calibrations.size(); ++task) {
    ABSL_ASSIGN_OR_RETURN(const auto values,
                          file.GetFloats(std::string(kTaskNames[task]), kCalibrationValues));
    for (size_t system = 0; system < kSystemNames.size(); ++system) {
      calibrations[task][system] = {values[2 * system], values[2 * system + 1]};
    }
  }
  return calibrations;
}

absl::StatusOr<Pack> Parse(std::string_view bytes) {
  if (!absl::ConsumePrefix(&bytes, kMagic)) return absl::DataLossError("not a wordkin pack");
  ABSL_ASSIGN_OR_RETURN(const auto header, TakeArray<std::uint64_t>(bytes));
  if (header.size() != 2) return absl::DataLossError("the header is malformed");
  if (header[0] < 1 || header[0] > kVersion) {
    return absl::FailedPreconditionError(absl::StrCat("the pack has format version ", header[0],
                                                      ", and this wordkin reads versions 1 to ",
                                                      kVersion));
  }
  if (header[1] != Checksum(bytes)) return absl::DataLossError("the checksum does not match");
  PackSections sections;
  for (std::string_view* section : InOrder(sections)) {
    if (header[0] == 1 && section == &sections.lemmatizer) break;
    ABSL_ASSIGN_OR_RETURN(*section, TakeSection(bytes));
  }
  return Pack::FromSections(sections);
}

}  // namespace

std::string WriteCalibrations(const Calibrations& calibrations) {
  TensorWriter writer;
  for (size_t task = 0; task < calibrations.size(); ++task) {
    std::vector<float> values;
    for (const auto& [slope, offset] : calibrations[task])
      values.insert(values.end(), {slope, offset});
    writer.AddFloats(std::string(kTaskNames[task]), values);
  }
  return writer.Finish();
}

std::string PackSections::Join() const {
  PackSections sections = *this;
  std::string body;
  for (const std::string_view* section : InOrder(sections)) AppendSection(*section, body);
  std::string bytes(kMagic);
  AppendSection(std::array{kVersion, Checksum(body)}, bytes);
  return bytes + body;
}

absl::StatusOr<Pack> Pack::FromSections(const PackSections& sections) {
  ABSL_ASSIGN_OR_RETURN(Grammar grammar, Grammar::Parse(sections.grammar));
  ABSL_ASSIGN_OR_RETURN(const Lexicon lexicon, Lexicon::Parse(sections.lexicon));
  ABSL_ASSIGN_OR_RETURN(Model network, Model::Parse(sections.network));
  Pack pack{std::move(grammar), lexicon, std::move(network)};
  for (size_t task = 0; task < pack.combiners.size(); ++task) {
    ABSL_ASSIGN_OR_RETURN(pack.combiners[task], Ranker::Parse(sections.combiners[task]));
  }
  ABSL_ASSIGN_OR_RETURN(pack.calibrations, ParseCalibrations(sections.calibrations));
  if (!sections.lemmatizer.empty()) {
    ABSL_ASSIGN_OR_RETURN(pack.lemmatizer, Ranker::Parse(sections.lemmatizer));
  }
  return pack;
}

absl::StatusOr<Pack> Pack::Open(const std::filesystem::path& path) {
  ABSL_ASSIGN_OR_RETURN(MappedFile file, MappedFile::Open(path));
  absl::StatusOr<Pack> pack = Parse(file.bytes());
  if (absl::IsDataLoss(pack.status())) {
    return absl::DataLossError(absl::StrCat(path.string(), ": the pack is damaged (",
                                            pack.status().message(),
                                            "); delete it and build it again"));
  }
  if (pack.ok()) pack->file = std::move(file);
  return At(path.string(), std::move(pack));
}

}  // namespace wordkin
