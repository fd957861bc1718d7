// The columns of tables and vertical files: those that make a token, and those that we add.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "corpus/format.h"

namespace wordkin {

inline constexpr std::string_view kOurColumns = "wf_parents\twf_class";

// From 0. SIZE_MAX stands for none.
struct TokenColumns {
  // By the names or numbers in the options, or else by the usual names. Fails if the options name a
  // column that is not there.
  static absl::StatusOr<TokenColumns> Find(std::span<const std::string> names,
                                           const FormatOptions& options);

  size_t word = SIZE_MAX;
  size_t lemma = SIZE_MAX;
  size_t pos = SIZE_MAX;
};

// Finds the two columns of an earlier run in a file that does not name its columns.
class OurColumnsFinder {
 public:
  // A token that is left alone has `filler` in both.
  explicit OurColumnsFinder(std::string_view filler) : filler_(filler) {}

  void Add(std::span<const std::string_view> cells);
  // One for each column of the widest row, and empty but for ours. It tells the user of those.
  std::vector<std::string> Names();
  // After Names. Fails if a later row has something else than our own there.
  absl::Status Check(std::span<const std::string_view> cells) const;

 private:
  // Of a column, as that of the classes.
  struct Evidence {
    int fitting = 0;  // Rows with a class, and as many parents before it as that class has.
    int unfit = 0;
    bool foreign = false;  // A row has something else.
  };

  std::string_view filler_;
  std::vector<Evidence> columns_;
  size_t classes_ = SIZE_MAX;
};

// Each takes the place of a column of its name, from an earlier run, or else follows the others.
class AddedColumns {
 public:
  AddedColumns() = default;
  // `ours` has tabs between the names. A row that lacks a cell gets `filler`.
  AddedColumns(std::span<const std::string> names, std::string_view ours, char separator,
               std::string_view filler);

  // Whether a row of so many cells only needs ours at its end.
  bool OnlyAppends(size_t cells) const { return cells == width_ && !renews_; }
  // Appends the row with our cells, which have tabs between them and are quoted as need be.
  void Write(std::vector<std::string_view> cells, std::string_view ours,
             absl::FunctionRef<std::string(std::string_view)> quote, std::string& out) const;

 private:
  std::vector<size_t> places_;
  size_t width_ = 0;
  bool renews_ = false;
  std::string separator_;
  std::string_view filler_;
};

}  // namespace wordkin
