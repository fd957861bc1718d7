// The commands of the `wordkin` program. Each returns its exit status.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/cli/outputs.h"
#include "corpus/format.h"
#include "tools/eval/study.h"
#include "lookup/att_symbols.h"
#include "lookup/to_rules.h"

namespace wordkin {

enum Exit : std::uint8_t { kDone = 0, kBadData = 1, kBadUsage = 2 };

enum class Format : std::uint8_t { kTable, kTsv, kJsonl, kJson };

enum class Drawing : std::uint8_t { kText, kJson, kDot, kSvg };

// What `retrieve` prints of an analysis.
enum class Show : std::uint8_t { kParents, kRoots, kParts };
inline constexpr std::array<std::string_view, 3> kShowNames = {"parents", "roots", "parts"};

// In place of a language's code.
inline constexpr std::string_view kAuto = "auto";

struct LookupFlags {
  std::filesystem::path file;
  AttOptions att;
  bool inverse = false;
  bool weights = false;  // As hfst-lookup prints them.
  bool echo = true;
  bool unique = false;
  size_t top = SIZE_MAX;
};

enum class Toolkit : std::uint8_t { kHfst, kFoma, kOpenFst, kFar };

struct GrammarFlags {
  std::filesystem::path words;
  size_t top = 20;
  size_t shortest = 1;
  size_t fewest = 2;
  bool in_place = false;
  Toolkit format = Toolkit::kHfst;
  ImportOptions import;
};

struct CorpusFlags {
  FormatOptions format;
  bool keep_going = false;
  bool cache = true;
  bool interactive = false;
  bool by_family = false;  // The table that `stats` prints.
  size_t families = 100;
  std::filesystem::path page;
};

struct LabFlags {
  std::filesystem::path report;
  Experiments experiments;
  double dev = 0.1;  // The shares of `split`.
  double test = 0.2;
};

// The flags of all commands.
struct Flags {
  std::string language;
  std::filesystem::path pack;
  EngineOptions engine;
  Options options;
  Format format = Format::kTsv;
  Drawing drawing = Drawing::kText;
  Show show = Show::kParents;
  bool header = false;
  bool coverage = false;
  bool gaps = false;
  bool whole_core = false;
  std::string slot;
  std::string expected;
  int candidates = INT32_MAX;
  int port = 0;
  std::vector<std::string> words;

  std::filesystem::path file;
  std::vector<std::filesystem::path> files;
  std::filesystem::path output;
  std::filesystem::path lexicon;
  std::filesystem::path data;
  std::filesystem::path checkpoints;
  std::uint64_t seed = 1;
  LookupFlags lookup;
  CorpusFlags corpus;
  GrammarFlags grammar;
  LabFlags lab;
  BaselineOptions baseline;
  std::vector<std::string> systems;  // Each a name in kSystemNames, a file, or NAME=FILE.
  bool substitutes = false;          // Such a file answers in the engine's place.
};

using Command = std::function<Exit(const Flags& flags)>;
using EngineCommand = Exit (*)(const Polyglot& polyglot, const Flags& flags);

// A command that opens the packs that the flags ask for, and runs this one on them.
Command OnEngines(EngineCommand run);

// The folder of --pack, or of the built-in packs.
std::filesystem::path PacksOf(const Flags& flags);
// The pack of another language than --lang, without the known words, if there is one.
absl::StatusOr<std::optional<Engine>> OpenFurther(const Flags& flags, const std::string& code);

Exit RunRetrieve(const Polyglot& polyglot, const Flags& flags);
Exit RunDerive(const Polyglot& polyglot, const Flags& flags);
Exit RunParadigm(const Polyglot& polyglot, const Flags& flags);
Exit RunTree(const Polyglot& polyglot, const Flags& flags);
Exit RunFamily(const Polyglot& polyglot, const Flags& flags);
Exit RunNetwork(const Polyglot& polyglot, const Flags& flags);
Exit RunAnnotate(const Polyglot& polyglot, const Flags& flags);
Exit RunStats(const Polyglot& polyglot, const Flags& flags);
Exit RunParent(const Polyglot& polyglot, const Flags& flags);
Exit RunExplain(const Polyglot& polyglot, const Flags& flags);
Exit RunLookup(const Flags& flags);
Exit RunGrammarTest(const Flags& flags);
Exit RunGrammarCheck(const Flags& flags);
Exit RunGrammarCore(const Flags& flags);
Exit RunGrammarCoverage(const Flags& flags);
Exit RunGrammarDiff(const Flags& flags);
Exit RunGrammarInduce(const Flags& flags);
Exit RunGrammarWeigh(const Flags& flags);
Exit RunGrammarExport(const Flags& flags);
Exit RunGrammarImport(const Flags& flags);
Exit RunNew(const Flags& flags);
Exit RunStudio(const Flags& flags);
Exit RunPack(const Flags& flags);
Exit RunTrain(const Flags& flags);
Exit RunEval(const Flags& given);
Exit RunSplit(const Flags& flags);
Exit RunBaseline(const Flags& flags);

// Writes a line to standard error.
void Say(std::string_view message);
// Prints a failed status and returns `exit`; returns kDone for a good one. kUnavailable means that
// the command asks for what cannot be had, which is bad usage.
Exit Report(const absl::Status& status, Exit exit = kBadData);
// From now on, says each note of the readers once.
void SayNotes();

}  // namespace wordkin
