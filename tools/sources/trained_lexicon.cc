#include "tools/sources/trained_lexicon.h"

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "hybrid/pack.h"
#include "text/notes.h"

namespace wordkin {

std::string LexiconStamp(std::optional<std::string_view> word_list) {
  if (!word_list) return "none";
  return absl::StrCat(word_list->size(), " bytes, checksum ", InHex(Checksum(*word_list)));
}

absl::Status CheckTrainedLexicon(const Manifest& manifest, std::string_view calibrations,
                                 std::string_view stamp) {
  ABSL_ASSIGN_OR_RETURN(const TensorFile file,
                        At(manifest.CalibrationFile().string(), TensorFile::Parse(calibrations)));
  const std::string trained = file.GetText(kLexiconStampKey);
  if (trained.empty() || trained == stamp) return absl::OkStatus();
  if (manifest.lexicon.empty()) {
    return absl::FailedPreconditionError(
        absl::StrCat((manifest.folder / "pack.toml").string(), ": the weights were trained with a ",
                     "word list (", trained, "); name it there, as lexicon = \"FILE\""));
  }
  Tell(Note::kCaution,
       absl::StrCat(manifest.lexicon.string(), " is not the word list that the weights were ",
                    "trained with (", trained, "); `wordkin train` fits them to it"));
  return absl::OkStatus();
}

}  // namespace wordkin
