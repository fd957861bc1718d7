#include "hybrid/pack.h"

#include "absl/status/status_macros.h"
#include "fst/lexicon_migration.h"
#include "hybrid/ranking/feature_sets.h"
#include "text/sections.h"

namespace wordkin {
namespace {

constexpr size_t kCalibrationValues = 2 * kSystemNames.size();

std::array<std::string_view*, 11> InOrder(PackSections& sections) {
  return {&sections.grammar,
          &sections.lexicon,
          &sections.network,
          &sections.combiners[Index(Task::kRetrieve)],
          &sections.combiners[Index(Task::kDerive)],
          &sections.calibrations,
          &sections.lemmatizer,
          &sections.sources,
          &sections.core,
          &sections.families,
          &sections.narrow};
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

absl::StatusOr<Pack> Parse(const WholeFile& file) {
  ABSL_ASSIGN_OR_RETURN(const Seal::Content content, kPackSeal.Open(file));
  auto [version, checksum, bytes] = content;
  PackSections sections;
  for (std::string_view* section : InOrder(sections)) {
    if (version == 1 && section == &sections.lemmatizer) break;
    if (version < 4 && section == &sections.sources) break;
    if (version < 6 && section == &sections.core) break;
    if (version < 7 && section == &sections.narrow) break;
    ABSL_ASSIGN_OR_RETURN(*section, TakeSection(bytes));
  }
  std::shared_ptr<std::string> migrated;
  if (version < 3) {
    migrated = std::make_shared<std::string>();
    ABSL_ASSIGN_OR_RETURN(*migrated, MigrateLexicon(sections.lexicon));
    sections.lexicon = *migrated;
  }
  ABSL_ASSIGN_OR_RETURN(Pack pack, Pack::FromSections(sections));
  pack.checksum = checksum;
  pack.owners = {std::move(migrated)};
  return pack;
}

}  // namespace

std::string WriteCalibrations(const Calibrations& calibrations, const std::string& lexicon_stamp) {
  TensorWriter writer;
  writer.SetText(kLexiconStampKey, lexicon_stamp);
  for (size_t task = 0; task < calibrations.size(); ++task) {
    std::vector<float> values;
    for (const auto& [slope, offset] : calibrations[task])
      values.insert(values.end(), {slope, offset});
    writer.AddFloats(std::string(kTaskNames[task]), values);
  }
  return writer.Finish();
}

std::string JoinSources(std::span<const Source> sources) {
  std::string bytes;
  for (const auto& [name, text] : sources) {
    AppendSection(name, bytes);
    AppendSection(text, bytes);
  }
  return bytes;
}

absl::StatusOr<std::vector<Source>> Pack::Sources() const {
  std::vector<Source> all;
  for (std::string_view rest = sources; !rest.empty();) {
    ABSL_ASSIGN_OR_RETURN(all.emplace_back().name, TakeSection(rest));
    ABSL_ASSIGN_OR_RETURN(all.back().text, TakeSection(rest));
  }
  return all;
}

std::string PackSections::Join() const {
  PackSections sections = *this;
  std::string body;
  for (const std::string_view* section : InOrder(sections)) AppendSection(*section, body);
  return kPackSeal.Close(body);
}

absl::StatusOr<Pack> Pack::FromSections(const PackSections& sections) {
  ABSL_ASSIGN_OR_RETURN(Grammar grammar, Grammar::Parse(sections.grammar));
  ABSL_ASSIGN_OR_RETURN(const Lexicon lexicon, Lexicon::Parse(sections.lexicon));
  Pack pack{.grammar = std::move(grammar),
            .lexicon = lexicon,
            .families = sections.families,
            .lexicon_section = sections.lexicon,
            .sources = sections.sources};
  PackSections counted = sections;
  counted.sources = counted.core = counted.families = {};
  for (const std::string_view* section : InOrder(counted)) pack.bytes += section->size();
  pack.network_bytes = sections.network.size();
  if (std::string_view core = sections.core; !core.empty()) {
    ABSL_ASSIGN_OR_RETURN(pack.core, AnswerTable::Take(core));
  }
  if (sections.network.empty()) return pack;
  ABSL_ASSIGN_OR_RETURN(pack.network, Model::Parse(sections.network));
  for (size_t task = 0; task < pack.combiners.size(); ++task) {
    if (sections.combiners[task].empty()) continue;
    ABSL_ASSIGN_OR_RETURN(pack.combiners[task],
                          Ranker::Parse(sections.combiners[task], kCombinerFeatures));
  }
  ABSL_ASSIGN_OR_RETURN(pack.calibrations, ParseCalibrations(sections.calibrations));
  if (!sections.lemmatizer.empty()) {
    ABSL_ASSIGN_OR_RETURN(pack.lemmatizer, Ranker::Parse(sections.lemmatizer, kLemmatizerFeatures));
  }
  if (!sections.narrow.empty()) {
    ABSL_ASSIGN_OR_RETURN(pack.narrow, ParseNarrowModels(sections.narrow));
  }
  return pack;
}

absl::StatusOr<Pack> Pack::Open(const std::filesystem::path& path) {
  ABSL_ASSIGN_OR_RETURN(WholeFile file, WholeFile::Open(path));
  absl::StatusOr<Pack> pack = Parse(file);
  if (!pack.ok()) return kPackSeal.Explain(path, pack.status());
  pack->file = std::move(file);
  return pack;
}

}  // namespace wordkin
