// The rule language as a tree. docs/rules.md is its reference.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/pos.h"
#include "fst/transducer.h"
#include "text/word.h"

namespace wordkin {

inline constexpr size_t kMaxParents = 4;
inline constexpr float kMaxWeight = 100;

struct Place {
  // "file:line:column: message"
  absl::Status Error(std::string_view message) const;

  // "file:line"
  std::string Line() const;

  std::string file;
  int line = 0;
  int column = 0;
};

// A regular expression over letters. Classes are already replaced by what they stand for.
struct Pattern {
  enum Kind : std::uint8_t {
    kLetters,
    kSequence,
    kChoice,
    kOptional,
    kRepeated,
    kSeam,  // `+` in a spelling's context
    kEdge,  // `#`
  };

  Kind kind = kLetters;
  Letters letters;
  std::vector<Pattern> children;
};

// Rewrites `from` as `to` between `left` and `right`.
struct Spelling {
  struct Change {
    Pattern from;
    Letters to;
  };

  Place place;
  std::string name;
  std::vector<Change> changes;
  Pattern left;
  Pattern right;
};

// One element of a `form` line.
struct Piece {
  enum Kind : std::uint8_t {
    kStem,    // STEM: any letters, kept
    kKeep,    // letters that base and word share
    kRemove,  // -letters: in the base only
    kAdd,     // +letters: in the word only
  };

  Kind kind = kStem;
  Pattern pattern;
  std::string text;  // As written.
};

// The pieces that make one parent's share of the word. Leading and trailing kAdd pieces are
// affixes or linkers.
using Part = std::vector<Piece>;

// A `form` line.
struct Shape {
  Place place;
  std::string text;  // As written.
  std::vector<Part> parts;
};

// A `transducer`: arcs from the parents' letters to the word's. State 0 is its start.
struct Graph {
  std::string name;
  std::vector<Transducer::Edge> edges;
  std::uint32_t states = 1;
  std::set<Label> letters;
};

enum class Origin : std::uint8_t { kWritten, kInduced, kImported };

struct Pair {
  Place place;
  std::vector<Word> parents;
  Word word;  // Empty in an exception that leaves a gap.
};

struct Rule {
  struct Step {
    int spelling = 0;  // Index in Syntax::spellings.
    bool optional = false;
  };

  // A `paths` line.
  struct Import {
    int graph = 0;  // Index in Syntax::graphs.
    std::uint32_t end = 0;
  };

  Place place;
  std::string name;
  std::vector<PosSet> from;  // One for each parent.
  PosSet to = 0;
  int slot = -1;  // Index in Syntax::slots.
  float weight = 1;
  // The columns of the weight on the rule's line. Without one, both are the end of that statement.
  int weight_begin = 0;
  int weight_end = 0;
  Origin origin = Origin::kWritten;
  std::vector<Shape> shapes;
  std::vector<Import> imports;
  std::vector<Step> steps;
  std::vector<Pair> exceptions;
  std::vector<Pair> examples;
  std::vector<Pair> counterexamples;
};

struct LetterClass {
  Place place;
  Pattern members{Pattern::kChoice};
  bool used = false;
};

using Classes = std::map<std::string, LetterClass>;

struct Syntax {
  Letters alphabet;  // Sorted.
  PosSet capitalized = 0;
  std::vector<std::string> slots;
  std::vector<Letters> clitics;  // Folded.
  Classes classes;
  std::vector<Spelling> spellings;
  std::vector<Graph> graphs;
  std::vector<Rule> rules;
};

struct Source {
  static absl::StatusOr<Source> Read(const std::filesystem::path& path);

  std::string name;
  std::string text;
};

// Letters as a grammar writes them: in quotation marks where they need them.
std::string Quoted(LettersView letters);

// The `letters`, `slots` and `capitalize` lines.
std::string WriteDeclarations(const Syntax& syntax);

// Reads the sources as one grammar, in order. Stops at the first mistake.
absl::StatusOr<Syntax> ParseGrammar(std::span<const Source> sources);

}  // namespace wordkin
