// Reads a study from TOML. docs/lab.md lists its keys.
#include <algorithm>

#include "absl/strings/str_join.h"
#include "tools/eval/study.h"
#include "tools/sources/pack_folder.h"
#include "tools/sources/toml_file.h"

namespace wordkin {
namespace {

namespace fs = std::filesystem;

absl::Status ReadText(const toml::node& node, std::string& text) {
  text = node.value_or("");
  return node.is_string() ? absl::OkStatus()
                          : TomlError(node.source(), "expected text in quotation marks");
}

template <class Enum>
absl::StatusOr<Enum> ReadName(const toml::node& node, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, node.value_or(std::string_view()));
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  return TomlError(node.source(), absl::StrCat("expected one of ", absl::StrJoin(names, ", ")));
}

class TestReader {
 public:
  TestReader(fs::path folder, fs::path packs)
      : folder_(std::move(folder)), packs_(std::move(packs)) {}

  absl::StatusOr<TestPlan> Read(const toml::table& table, const EngineOptions& options) {
    for (const auto& [key, node] : table) {
      const bool is_list =
          key == "train" || key == "systems" || key == "curve" || key == "baselines";
      if (!is_list || !node.is_array()) {
        ABSL_RETURN_IF_ERROR(ReadValue(key.str(), node));
        continue;
      }
      for (const toml::node& each : *node.as_array())
        ABSL_RETURN_IF_ERROR(ReadValue(key.str(), each));
    }
    if (language_.empty() || test_.gold.empty())
      return TomlError(table.source(), "a test needs 'language' and 'gold'");
    if (test_.name.empty()) test_.name = language_;
    if (test_.systems.empty()) test_.systems.assign(kSystemNames.begin(), kSystemNames.end());
    ABSL_ASSIGN_OR_RETURN(const PackFolder folder, PackFolder::Open(packs_));
    ABSL_ASSIGN_OR_RETURN(const Engine engine, folder.OpenEngine(language_, options));
    test_.packs = Polyglot({{language_, engine}});
    return std::move(test_);
  }

 private:
  absl::Status ReadPath(const toml::node& node, fs::path& path) const {
    std::string text;
    ABSL_RETURN_IF_ERROR(ReadText(node, text));
    path = folder_ / text;
    return fs::exists(path)
               ? absl::OkStatus()
               : TomlError(node.source(), absl::StrCat(path.string(), " is not there"));
  }

  absl::Status ReadValue(std::string_view key, const toml::node& node) {
    Experiments& experiments = test_.experiments;
    if (key == "name") return ReadText(node, test_.name);
    if (key == "group") return ReadText(node, test_.group);
    if (key == "note") return ReadText(node, test_.note);
    if (key == "language") return ReadText(node, language_);
    if (key == "gold") return ReadPath(node, test_.gold);
    if (key == "train") return ReadPath(node, test_.train.emplace_back());
    if (key == "pack") return ReadPath(node, packs_);
    if (key == "source") return ReadPath(node, experiments.source);
    if (key == "lexicon") return ReadPath(node, experiments.lexicon);
    if (key == "only") {
      ABSL_ASSIGN_OR_RETURN(test_.only, ReadName<WordClass>(node, kClassNames));
    } else if (key == "baselines") {
      ABSL_ASSIGN_OR_RETURN(experiments.baselines.emplace_back(),
                            ReadName<Baseline>(node, kBaselineNames));
    } else if (key == "systems") {
      std::string& system = test_.systems.emplace_back();
      ABSL_RETURN_IF_ERROR(ReadText(node, system));
      const auto [name, file] = SplitName(system, "");
      if (!ParseSystem(system))
        system = absl::StrCat(name, name.empty() ? "" : "=", (folder_ / file).string());
    } else if (key == "curve") {
      if (experiments.curve.emplace_back(node.value_or(0)) < 1)
        return TomlError(node.source(), "expected a number of examples");
    } else if (key == "ablations" || key == "lemmas" || key == "core") {
      if (!node.is_boolean()) return TomlError(node.source(), "expected true or false");
      bool& option = key == "core" ? test_.options.core : test_.options.lemmas;
      (key == "ablations" ? experiments.ablations : option) = node.value_or(false);
    } else {
      return UnknownSetting(
          key, node,
          {"name", "group", "note", "language", "gold", "train", "pack", "source", "lexicon",
           "only", "baselines", "systems", "curve", "ablations", "lemmas", "core"});
    }
    return absl::OkStatus();
  }

  fs::path folder_;
  fs::path packs_;
  std::string language_;
  TestPlan test_;
};

}  // namespace

absl::StatusOr<Study> Study::Read(const fs::path& path, const fs::path& packs,
                                  const EngineOptions& options) {
  ABSL_ASSIGN_OR_RETURN(const toml::table table, ReadToml(path));
  Study study;
  for (const auto& [key, node] : table) {
    if (key == "title" || key == "note") {
      ABSL_RETURN_IF_ERROR(ReadText(node, key == "title" ? study.title : study.note));
    } else if (key != "test") {
      return UnknownSetting(key.str(), node, {"title", "note", "test"});
    }
  }
  if (!table["test"].is_array_of_tables())
    return TomlError(table.source(), "a study needs a [[test]]");
  for (const toml::node& node : *table["test"].as_array()) {
    ABSL_ASSIGN_OR_RETURN(study.tests.emplace_back(),
                          TestReader(path.parent_path(), packs).Read(*node.as_table(), options));
    const auto is_twin = [&](const TestPlan& test) {
      return test.name == study.tests.back().name && test.group == study.tests.back().group;
    };
    if (std::ranges::count_if(study.tests, is_twin) > 1)
      return TomlError(node.source(), "another test of this group has the same 'name'");
  }
  return study;
}

}  // namespace wordkin
