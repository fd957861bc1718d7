#include "corpus/files.h"

#include <algorithm>
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/codec.h"

namespace wordkin {
namespace {

namespace fs = std::filesystem;
using Kind = FormatOptions::Kind;

// Either of the two table formats takes the other's files.
bool Matches(Kind own, Kind wanted) {
  const auto is_table = [](Kind kind) { return kind == Kind::kTable || kind == Kind::kCsv; };
  return own == wanted || (is_table(own) && is_table(wanted));
}

// Each file's output is its path below the folder.
absl::Status AddFolder(const fs::path& folder, const fs::path& output, std::optional<Kind> kind,
                       CorpusFiles& list) {
  std::vector<fs::path> found;
  std::error_code error, absent;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path& path = entry->path();
    const std::optional<Kind> own = KindOfPath(path);
    if (path.filename().string().starts_with('.') || fs::equivalent(path, output, absent)) {
      entry.disable_recursion_pending();
      if (entry->is_regular_file(absent) && fs::equivalent(path, output, absent))
        found.push_back(path);
    } else if (entry->is_directory(absent) && !entry->is_symlink(absent)) {
      continue;
    } else if (own && (!kind || Matches(*own, *kind))) {
      found.push_back(path);
    } else {
      ++list.skipped;
    }
  }
  if (error) return absl::ErrnoToStatus(error.value(), folder.string());
  if (found.empty()) {
    return absl::NotFoundError(
        absl::StrCat(folder.string(),
                     ": no file ends in .conllu, .vrt, .vert, .tsv, .csv or "
                     ".txt and has the format asked for; name the files themselves"));
  }
  std::ranges::sort(found);
  for (const fs::path& path : found) list.files.push_back({path, path.lexically_relative(folder)});
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<CorpusFiles> CorpusFiles::List(std::span<const fs::path> inputs,
                                              const fs::path& output, std::optional<Kind> kind) {
  CorpusFiles list;
  std::error_code absent;
  list.apart = !output.empty() && (fs::is_directory(output, absent) || !output.has_filename());
  if (inputs.empty()) list.files.emplace_back();
  for (const fs::path& input : inputs) {
    if (fs::is_directory(input, absent)) {
      ABSL_RETURN_IF_ERROR(AddFolder(input, output, kind, list));
      list.apart |= !output.empty() && !fs::exists(output, absent) && !KindOfPath(output);
    } else if (input == "-") {
      list.files.emplace_back();
    } else if (std::error_code error; !fs::exists(fs::status(input, error))) {
      return absl::ErrnoToStatus(error.value(), input.string());
    } else {
      list.files.push_back({input, input.filename()});
    }
  }
  std::set<fs::path> outputs;
  for (auto& [input, own] : list.files) {
    if (list.apart && input.empty())
      return absl::UnavailableError("standard input needs a file to write to, not a folder");
    const auto [plain, compression] = SplitCompression(own);
    const bool text = (kind ? kind : KindOfPath(input)) == Kind::kText;
    own =
        list.apart ? output / absl::StrCat(plain.string(), text ? ".jsonl" : "", compression) : "";
    if (list.apart && !outputs.insert(own).second) {
      return absl::UnavailableError(
          absl::StrCat("two inputs would both be written to ", own.string()));
    }
  }
  return list;
}

}  // namespace wordkin
