#include "corpus/journal.h"

#include <cerrno>

#include "absl/strings/str_cat.h"
#include "text/hash.h"
#include "text/output_file.h"

namespace wordkin {

std::string Fingerprint(const std::filesystem::path& path) {
  std::error_code absent;
  return absl::StrCat(std::filesystem::weakly_canonical(path, absent).string(), "\n",
                      std::filesystem::file_size(path, absent), "\n",
                      std::filesystem::last_write_time(path, absent).time_since_epoch().count(),
                      "\n");
}

absl::StatusOr<Journal> Journal::Open(const std::filesystem::path& folder, std::string settings) {
  Journal journal;
  journal.path_ = folder / absl::StrCat(kHiddenPrefix, "done");
  journal.settings_ = std::move(settings);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return absl::ErrnoToStatus(error.value(), folder.string());
  std::ifstream earlier(journal.path_);
  for (std::string line; std::getline(earlier, line);) journal.done_.insert(line);
  journal.stream_.open(journal.path_, std::ios::app);
  if (!journal.stream_) return absl::ErrnoToStatus(errno, journal.path_.string());
  return journal;
}

std::string Journal::Line(const std::string& input, const CorpusFiles::File& file) const {
  const std::string facts = absl::StrCat(settings_, input, Fingerprint(file.output));
  return absl::StrCat(absl::Hex(Hash(std::string_view(facts))));
}

absl::Status Journal::SetDone(const std::string& input, const CorpusFiles::File& file) {
  // The line feed goes first, so that a line that was cut short spoils no other.
  stream_ << '\n' << Line(input, file) << std::flush;
  return stream_ ? absl::OkStatus() : absl::ErrnoToStatus(errno, path_.string());
}

}  // namespace wordkin
