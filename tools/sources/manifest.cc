#include "tools/sources/manifest.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "text/file_set.h"
#include "text/read_log.h"
#include "tools/sources/toml_file.h"

namespace wordkin {
namespace {

constexpr std::string_view kFileKeys[] = {"weight", "unmotivated", "combiner_only"};

absl::Status ReadFiles(const toml::node& node, const std::filesystem::path& folder,
                       std::vector<Manifest::DataFile>& files) {
  const toml::table* table = node.as_table();
  if (table == nullptr)
    return TomlError(node.source(), "expected a table of files and their weights");
  const toml::table no_keys;
  for (const auto& [name, weight] : *table) {
    const toml::node_view<const toml::node> view(weight);
    Manifest::DataFile& file = files.emplace_back(name.str());
    if (name.str().starts_with('.'))
      file.path = std::filesystem::absolute(folder / file.path).lexically_normal();
    for (const auto& [key, value] : weight.is_table() ? *weight.as_table() : no_keys) {
      if (std::ranges::count(kFileKeys, key.str()) == 0)
        return UnknownSetting(key.str(), value, {std::begin(kFileKeys), std::end(kFileKeys)});
      if (key == "combiner_only" && !value.is_boolean())
        return TomlError(value.source(), "expected true or false");
    }
    file.weight = (weight.is_table() ? view["weight"] : view).value_or(0.0F);
    file.unmotivated_weight =
        view["unmotivated"] ? view["unmotivated"].value_or(0.0F) : file.weight;
    file.combiner_only = view["combiner_only"].value_or(false);
    if (!(file.weight > 0 && file.unmotivated_weight > 0)) {
      return TomlError(weight.source(),
                       "expected a weight above 0, or { weight = W, unmotivated = U }");
    }
  }
  return absl::OkStatus();
}

absl::Status ReadSetting(std::string_view key, const toml::node& node, Manifest& manifest) {
  const auto number = [&](int& setting, int least, int most, int step = 1) {
    setting = node.value_or(0);
    if (setting >= least && setting <= most && setting % step == 0) return absl::OkStatus();
    return TomlError(node.source(),
                     absl::StrCat("expected a number from ", least, " to ", most,
                                  step > 1 ? absl::StrCat(" in steps of ", step) : ""));
  };
  const std::string text = node.value_or("");
  const auto path = [&](std::filesystem::path& setting) {
    setting = (manifest.folder / text).lexically_normal();
    return text.empty() ? TomlError(node.source(), "expected a path") : absl::OkStatus();
  };
  if (key == "grammar") return path(manifest.grammar);
  if (key == "induced") return path(manifest.induced);
  if (key == "imported") return path(manifest.imported);
  if (key == "lexicon") return path(manifest.lexicon);
  if (key == "core") return path(manifest.core);
  if (key == "distilled") return number(manifest.distilled, 0, 5000000);
  if (key == "retrieve_passed") return number(manifest.passed[Index(Task::kRetrieve)], 0, 100);
  if (key == "derive_passed") return number(manifest.passed[Index(Task::kDerive)], 0, 100);
  if (key == "examples") return number(manifest.examples, 10, INT32_MAX);
  if (key == "train") return ReadFiles(node, manifest.folder, manifest.train);
  if (key == "dev") return ReadFiles(node, manifest.folder, manifest.dev);
  if (key == "folds") return number(manifest.folds, 2, 20);
  if (key == "hidden") return number(manifest.hidden, 16, 1024, 16);
  if (key == "network_epochs") return number(manifest.network_epochs, 1, 1000);
  if (key == "combiner_epochs") return number(manifest.combiner_epochs, 1, 1000);
  if (key == "retrieve_features")
    return number(manifest.features[Index(Task::kRetrieve)], 1, 1000000);
  if (key == "derive_features") return number(manifest.features[Index(Task::kDerive)], 1, 1000000);
  if (key != "language") {
    return UnknownSetting(
        key, node,
        {"language", "grammar", "induced", "imported", "lexicon", "core", "examples", "train",
         "dev", "folds", "hidden", "network_epochs", "combiner_epochs", "retrieve_features",
         "derive_features", "distilled", "retrieve_passed", "derive_passed"});
  }
  manifest.language = text;
  if (IsLanguageCode(text)) return absl::OkStatus();
  return TomlError(node.source(), "expected a language code, such as \"de\"");
}

// No output may replace a part of a pack, even one that its command does not read.
void LogParts(const Manifest& manifest) {
  for (const std::filesystem::path& path :
       {manifest.grammar, manifest.induced, manifest.imported, manifest.lexicon, manifest.core,
        manifest.TestsFile(Task::kRetrieve), manifest.TestsFile(Task::kDerive)}) {
    if (!path.empty()) LogRead(path);
  }
  for (const auto* list : {&manifest.train, &manifest.dev}) {
    for (const Manifest::DataFile& file : *list) LogRead(manifest.folder / file.path);
  }
}

}  // namespace

bool IsLanguageCode(std::string_view text) {
  const auto plain = [](char c) { return absl::ascii_isalnum(c) || c == '-'; };
  return !text.empty() && std::ranges::all_of(text, plain);
}

absl::StatusOr<Manifest> Manifest::Read(const std::filesystem::path& folder) {
  ABSL_ASSIGN_OR_RETURN(const auto hold, HoldFileSet(folder));
  ABSL_ASSIGN_OR_RETURN(const toml::table table, ReadToml(folder / "pack.toml"));
  Manifest manifest{folder};
  for (const auto& [key, node] : table) {
    ABSL_RETURN_IF_ERROR(ReadSetting(key.str(), node, manifest));
  }
  for (const std::string_view key : {"language", "grammar", "induced"}) {
    if (!table.contains(key))
      return TomlError(table.source(), absl::StrCat("'", key, "' is missing"));
  }
  if (std::filesystem::weakly_canonical(manifest.grammar) ==
      std::filesystem::weakly_canonical(manifest.induced)) {
    return TomlError(table.source(), "training overwrites 'induced', so it cannot be the grammar");
  }
  LogParts(manifest);
  return manifest;
}

}  // namespace wordkin
