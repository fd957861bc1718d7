#include "hybrid/pipeline/beam.h"

#include <algorithm>
#include <limits>

#include "text/hash.h"

namespace wordkin {
namespace {

// Each class has its own limit, so that chance splits do not crowd out rare bases.
constexpr int kMaxCompounds = 6;
constexpr int kMaxDerivatives = 14;
constexpr float kNoLimit = std::numeric_limits<float>::infinity();

// Rivals mostly differ in the size or the end of a word.
std::uint32_t KeyOf(const Candidate& candidate) {
  std::uint64_t key = 0;
  for (const Member& member : candidate.members) {
    const LettersView text = member.folded;
    const std::uint64_t end =
        text.back() + (text[text.size() - std::min<size_t>(2, text.size())] << 11);
    key = Mix(key, end << 12 | text.size() << 1 | (member.upper ? 1 : 0));
  }
  return key >> 32;
}

}  // namespace

void Beam::Reset(float width) {
  places_.clear();
  candidates_.clear();
  classes_.fill({kMaxDerivatives, kNoLimit});
  classes_[Index(WordClass::kCompound)].left = kMaxCompounds;
  width_ = width;
  limit_ = kNoLimit;
  keys_ = 0;
}

bool Beam::Admit(Candidate& candidate) {
  candidate.paths = 1;
  const std::uint32_t key = KeyOf(candidate);
  const auto is_twin = [&](const Place& place) {
    return place.key == key && HaveSameWords(candidates_[place.candidate], candidate);
  };
  const auto place =
      (keys_ >> (key % 64)) % 2 == 0 ? places_.end() : std::ranges::find_if(places_, is_twin);
  if (place != places_.end()) {
    Candidate& twin = candidates_[place->candidate];
    candidate.paths = ++twin.paths;
    if (std::pair(!twin.exception, twin.cost) <= std::pair(!candidate.exception, candidate.cost)) {
      return false;
    }
    Erase(place);
  }
  return HasRoom(candidate.word_class, candidate.cost);
}

void Beam::Insert(const Candidate& candidate) {
  const WordClass word_class = candidate.word_class;
  Quota& quota = classes_[Index(word_class)];
  if (quota.left == 0) Erase(Dearest(word_class));
  const Place place{candidate.cost, KeyOf(candidate),
                    static_cast<std::uint32_t>(candidates_.size()), word_class};
  candidates_.push_back(candidate);
  keys_ |= std::uint64_t{1} << (place.key % 64);
  size_t at = places_.size();
  places_.emplace_back();
  for (; at > 0 && places_[at - 1].cost > place.cost; --at) places_[at] = places_[at - 1];
  places_[at] = place;
  limit_ = places_[0].cost + width_;
  if (--quota.left == 0) quota.bar = Dearest(word_class)->cost;
}

void Beam::Erase(std::vector<Place>::iterator place) {
  Quota& quota = classes_[Index(place->word_class)];
  quota = {quota.left + 1, kNoLimit};
  places_.erase(place);
  limit_ = places_.empty() ? kNoLimit : places_[0].cost + width_;
}

std::vector<Beam::Place>::iterator Beam::Dearest(WordClass word_class) {
  return std::ranges::find(places_.rbegin(), places_.rend(), word_class, &Place::word_class)
             .base() -
         1;
}

void Beam::MoveTo(std::vector<Candidate>& all) {
  for (const Place& place : places_) {
    if (place.cost <= limit_) all.push_back(std::move(candidates_[place.candidate]));
  }
}

}  // namespace wordkin
