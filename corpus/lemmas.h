// The lemma column of a corpus, which often holds more or less than a dictionary form.
#pragma once

#include <string>
#include <string_view>

#include "hybrid/engine.h"

namespace wordkin {

// Without the number of a homonym (lesní-1) and its notes. Empty for a placeholder.
std::string_view BareLemma(std::string_view lemma, std::string_view form);

// Whether WholeWord needs the form beside this lemma.
bool NeedsForm(std::string_view lemma, std::string_view form);

struct WordToAnalyse {
  std::string word;
  bool is_lemma = true;
};

// A lemma may be split already (dorp_kerk), be one of several (denken|gedenken), or be only the
// head of its word (Park for Stadtparks). Neither text is empty.
WordToAnalyse WholeWord(const Engine& engine, std::string_view lemma, std::string_view form,
                        bool is_noun);

}  // namespace wordkin
