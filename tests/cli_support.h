// The fixture for tests of the program, as a shell calls it.
#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "tests/support.h"

namespace wordkin {

class Cli : public testing::Test {
 protected:
  // Runs a bash script in an empty folder, with `wordkin` on the path. Returns its exit status.
  int Shell(std::string_view script, std::string_view input = "") {
    folder_.Write("script", script);
    folder_.Write("in", input);
    const std::string command = absl::StrCat("cd '", folder_.path().string(), "' && env -i PATH='",
                                             BuildPath("bin").string(),
                                             "':\"$PATH\" timeout 60 bash script <in >out 2>err");
    const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
    out_ = ReadFile(folder_.path() / "out");
    err_ = ReadFile(folder_.path() / "err");
    return WEXITSTATUS(status);
  }

  TempFolder folder_;
  std::string out_;
  std::string err_;
};

}  // namespace wordkin
