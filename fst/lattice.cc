#include "fst/lattice.h"

#include <algorithm>

namespace wordkin {
namespace {

constexpr int kMaxSteps = 4'000'000;
constexpr int kMaxDepth = 4 * kMaxWordLength;
constexpr size_t kMaxText = 8'000'000;

}  // namespace

// A depth-first search of the transducer, with the lexicon's automaton following its output.
class Lattice::Walker {
 public:
  Walker(Lattice& lattice, const Grammar& grammar, const Lexicon& lexicon, bool analyzing,
         Pruning pruning)
      : lattice_(lattice),
        grammar_(grammar),
        transducer_(analyzing ? grammar.analyzer() : grammar.generator()),
        lexicon_(lexicon),
        analyzing_(analyzing),
        pruning_(pruning) {}

  absl::Status Run() {
    lattice_.paths_.clear();
    lattice_.text_.clear();
    lattice_.labels_.clear();
    lattice_.rests_.clear();
    lattice_.written_.resize(kMaxDepth + 1);
    auto left = static_cast<std::uint32_t>(lattice_.input_.size());
    for (const char32_t letter : lattice_.input_) {
      const Label label =
          letter >= kFirstSlot ? static_cast<Label>(letter) : grammar_.LabelOf(letter);
      lattice_.labels_.push_back(label);
      lattice_.rests_.push_back({Transducer::Bit(label), left--});
    }
    lattice_.rests_.push_back({~std::uint64_t{0}, 0});
    Visit(0, Trail{.cursor = lexicon_.Start()});
    if (steps_ <= kMaxSteps) return absl::OkStatus();
    return absl::ResourceExhaustedError("the grammar gives this word too many paths");
  }

 private:
  struct Trail {
    Lexicon::Cursor cursor;
    int position = 0;
    int written = 0;
    int depth = 0;
    int part = 0;
    int part_begin = 0;
    float weight = 0;
    bool guessed = false;  // An earlier parent, written solid with this one, is unknown.
    bool altered = false;  // This parent has a letter that the word has not.
  };

  void Visit(std::uint32_t state, const Trail& trail) {
    if (trail.depth == kMaxDepth || lattice_.text_.size() > kMaxText) steps_ = kMaxSteps;
    if (++steps_ > kMaxSteps) return;
    const Transducer::Rest* rest = &lattice_.rests_[trail.position];
    for (const Transducer::Arc& arc : transducer_.SilentArcs(state)) {
      if (transducer_.MayRead(arc.target, rest[0])) Follow(arc, trail, /*reads=*/false);
    }
    if (rest->size == 0) return;
    const Label label = lattice_.labels_[trail.position];
    for (const Transducer::Arc& arc : transducer_.ArcsFrom(state, label)) {
      if (arc.input != label) break;
      if (transducer_.MayRead(arc.target, rest[1])) Follow(arc, trail, /*reads=*/true);
    }
  }

  void Follow(const Transducer::Arc& arc, Trail trail, bool reads) {
    ++trail.depth;
    trail.weight += arc.weight;
    Output& output = path_.slots[trail.part];
    // Marks stand on the word tape: the input in analysis, else the output.
    const Label mark = analyzing_ ? arc.input : arc.output;
    const Span share = output.share;
    if (mark == kOpen) output.share.begin = analyzing_ ? trail.position : trail.written;
    if (mark == kClose) output.share.end = analyzing_ ? trail.position : trail.written;
    if (arc.output >= kFirstTag) {
      Finish(arc.output, trail);
    } else if (Write(arc, reads ? lattice_.input_[trail.position] : char32_t{0}, trail)) {
      trail.position += reads ? 1 : 0;
      Visit(arc.target, trail);
    }
    output.share = share;
  }

  // Returns whether the path goes on.
  bool Write(const Transducer::Arc& arc, char32_t read, Trail& trail) {
    const Label label = arc.output;
    if (label == kJoin) {
      if (trail.altered && lexicon_.Find(Written(trail), trail.cursor) == nullptr) return false;
      trail.altered = false;
      return EndPart(trail) && ++trail.part < static_cast<int>(kMaxParents);
    }
    if (label <= kClose) return true;
    const char32_t letter = label == kOther ? read : static_cast<char32_t>(label);
    lattice_.written_[trail.written++] = letter;
    if (trail.cursor.alive) trail.cursor = lexicon_.Step(trail.cursor, letter);

    trail.altered |= letter != read && pruning_ == Pruning::kWildGuesses;
    if (lexicon_.StartsAWord(Written(trail), trail.cursor)) return true;
    return !trail.guessed && (!trail.altered || transducer_.IsNearEnd(arc.target));
  }

  // Of the current part.
  LettersView Written(const Trail& trail) const {
    return {&lattice_.written_[trail.part_begin], &lattice_.written_[trail.written]};
  }

  bool EndPart(Trail& trail) {
    Output& output = path_.slots[trail.part];
    output.text = {trail.part_begin, trail.written};
    output.entry = lexicon_.Find(Written(trail), trail.cursor);
    __builtin_prefetch(output.entry);
    if (output.entry == nullptr) {
      if (trail.guessed) return false;
      const bool solid = output.share.end > 0 && trail.position > 0 &&
                         IsAlphanumeric(lattice_.input_[trail.position - 1]);
      trail.guessed = solid && pruning_ == Pruning::kWildGuesses;
    }
    trail.part_begin = trail.written;
    trail.cursor = lexicon_.Start();
    return output.text.end > output.text.begin;
  }

  void Finish(Label tag, Trail& trail) {
    if (!EndPart(trail) || std::cmp_greater_equal(RuleOf(tag), grammar_.rules().size())) return;
    Path& path = lattice_.paths_.emplace_back(path_);
    path.size = trail.part + 1;
    path.rule = RuleOf(tag);
    path.exception = IsException(tag);
    path.weight = trail.weight;
    const int offset = static_cast<int>(lattice_.text_.size());
    for (Output& output : path.slots) {
      output.text = {output.text.begin + offset, output.text.end + offset};
    }
    lattice_.text_.append(lattice_.written_, 0, trail.written);
  }

  Lattice& lattice_;
  const Grammar& grammar_;
  const Transducer& transducer_;
  const Lexicon& lexicon_;
  bool analyzing_;
  Pruning pruning_;
  Path path_;
  int steps_ = 0;
};

absl::Status Lattice::Retrieve(const Grammar& grammar, const Lexicon& lexicon, LettersView folded,
                               Pruning pruning) {
  input_ = folded;
  return Walker(*this, grammar, lexicon, /*analyzing=*/true, pruning).Run();
}

absl::Status Lattice::Derive(const Grammar& grammar, const Lexicon& lexicon, LettersView folded,
                             int slot) {
  input_ = static_cast<char32_t>(kFirstSlot + slot);
  input_ += folded;
  return Walker(*this, grammar, lexicon, /*analyzing=*/false, Pruning::kNone).Run();
}

bool Lattice::Writes(const Path& path, std::span<const Letters> words) const {
  return std::ranges::equal(path.outputs(), words, {},
                            [&](const Output& output) { return Spelling(output); });
}

}  // namespace wordkin
