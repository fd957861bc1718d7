// What the studio's page can ask for. It writes the pack's grammar and its tests, and takes no
// path from a request.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tools/workbench/explain.h"
#include "tools/workbench/listed.h"
#include "tools/workbench/project.h"

namespace wordkin {

// One thread's at a time.
class StudioSession {
 public:
  // The project has a manifest.
  static absl::StatusOr<std::unique_ptr<StudioSession>> Create(Project project);

  // The request is a JSON object of strings. Saving over a change made elsewhere fails with
  // kAborted.
  absl::StatusOr<Json> Call(std::string_view name, std::string_view request);

 private:
  using Request = std::map<std::string, std::string>;

  absl::StatusOr<Json> Open(Request& request);
  absl::StatusOr<Json> Save(Request& request);
  absl::StatusOr<Json> Record(Request& request);
  // Each of these is about the grammar in the request's "text", saved or not.
  absl::StatusOr<Json> Test(Request& request);
  absl::StatusOr<Json> Survey(Request& request);
  absl::StatusOr<Json> Explain(Request& request);
  absl::Status Compile(const std::string& text);

  Project project_;
  std::optional<Build> build_;  // Of the project's sources.
  std::optional<Explainer> explainer_;
  std::optional<std::vector<ListedWord>> words_;
};

}  // namespace wordkin
