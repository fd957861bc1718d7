#include "text/file_set.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "tests/support.h"

namespace wordkin {
namespace {

constexpr int kFiles = 20;

FileSet Filled(const std::filesystem::path& folder, const std::string& text) {
  FileSet files;
  for (int i = 0; i < kFiles; ++i) files[folder / std::to_string(i)] = text;
  return files;
}

// Runs the work in another process, and kills that at a random moment.
void KillDuring(std::mt19937& random, const auto& work) {
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    work();
    _exit(0);
  }
  usleep(random() % 20000);
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
}

TEST(FileSet, AKilledWriterLeavesAllOldOrAllNew) {
  const TempFolder folder;
  ASSERT_EQ(WriteFileSet(folder.path(), Filled(folder.path(), "first")), absl::OkStatus());
  std::mt19937 random(14);
  for (int round = 0; round < 40; ++round) {
    KillDuring(random, [&] {
      for (int turn = 0;; ++turn)
        WriteFileSet(folder.path(), Filled(folder.path(), std::to_string(turn))).IgnoreError();
    });
    const auto hold = Must(HoldFileSet(folder.path()));
    const std::string text = ReadFile(folder.path() / "0");
    for (const auto& [path, bytes] : Filled(folder.path(), text)) ASSERT_EQ(ReadFile(path), bytes);
  }
}

TEST(FileSet, AKilledCreationDoesNotBlockTheNext) {
  std::mt19937 random(14);
  for (int round = 0; round < 40; ++round) {
    const TempFolder folder;
    const FileSet files = Filled(folder.path(), "text");
    const auto create = [&] { return CreateFileSet(folder.path(), files, /*alone=*/true); };
    KillDuring(random, [&] { create().IgnoreError(); });
    const absl::Status status = create();
    ASSERT_TRUE(status.ok() || absl::IsAlreadyExists(status)) << status;
    for (const auto& [path, bytes] : files) ASSERT_EQ(ReadFile(path), bytes);
  }
}

}  // namespace
}  // namespace wordkin
