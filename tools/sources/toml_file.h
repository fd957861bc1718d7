// Reads TOML, with errors that name the place.
#pragma once

#include <toml++/toml.h>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "fst/syntax.h"
#include "text/edits.h"
#include "text/file.h"

namespace wordkin {

inline absl::Status TomlError(const toml::source_region& source, std::string_view message) {
  return Place{*source.path, static_cast<int>(source.begin.line),
               static_cast<int>(source.begin.column)}
      .Error(message);
}

inline absl::Status UnknownSetting(std::string_view key, const toml::node& node,
                                   const std::vector<std::string>& keys) {
  return TomlError(node.source(),
                   absl::StrCat("unknown setting '", key, "'", Suggestion(key, keys)));
}

inline absl::StatusOr<toml::table> ReadToml(const std::filesystem::path& path) {
  ABSL_ASSIGN_OR_RETURN(const Source source, Source::Read(path));
  ABSL_RETURN_IF_ERROR(At(source.name, DecodeUtf8(source.text).status()));
  try {
    return toml::parse(source.text, source.name);
  } catch (const toml::parse_error& error) {
    return TomlError(error.source(), error.description());
  }
}

}  // namespace wordkin
