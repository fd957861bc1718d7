#include "tools/workbench/adopt.h"

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/sealed.h"
#include "tools/sources/pack_sources.h"

namespace wordkin {
namespace {

// With a first line that shows whether the rest was edited since.
std::string Signed(std::string_view text) {
  return absl::StrCat("! Checksum ", InHex(Checksum(text)), "\n", text);
}
bool IsAsSigned(std::string_view text) { return Signed(text.substr(text.find('\n') + 1)) == text; }

absl::Status CompileAfter(const Source& first, const Source& rules) {
  ABSL_ASSIGN_OR_RETURN(const Syntax syntax, ParseGrammar(std::vector{first, rules}));
  return CompileGrammar(syntax).status();
}

}  // namespace

absl::Status AdoptRules(const Source& rules, const std::filesystem::path& folder) {
  ABSL_ASSIGN_OR_RETURN(const Manifest manifest, Manifest::Read(folder));
  if (manifest.imported.empty()) {
    return absl::InvalidArgumentError(absl::StrCat((folder / "pack.toml").string(),
                                                   ": add the line imported = \"imported.rules\""));
  }
  if (const auto old = Source::Read(manifest.imported); old.ok() && !IsAsSigned(old->text)) {
    return absl::AlreadyExistsError(
        absl::StrCat(old->name, " was edited after it was imported; move it away first"));
  }
  ABSL_ASSIGN_OR_RETURN(const Source written, Source::Read(manifest.grammar));
  ABSL_RETURN_IF_ERROR(CompileAfter(written, rules));
  return WriteFile(manifest.imported, Signed(rules.text));
}

absl::StatusOr<std::string> AsGrammar(const Source& rules, const std::string& slot) {
  const Source declaration{"the slot", slot.empty() ? "" : absl::StrCat("slots ", slot, "\n")};
  ABSL_RETURN_IF_ERROR(CompileAfter(declaration, rules));
  return declaration.text + rules.text;
}

}  // namespace wordkin
