// How much each rule and each family is used in a corpus.
#pragma once

#include <string>
#include <vector>

#include "corpus/pass.h"

namespace wordkin {

struct Statistics {
  // The words of a rule, or of a family.
  struct Group {
    std::string name;
    std::string word_class;  // Of a rule.
    size_t types = 0;
    size_t tokens = 0;
    size_t hapaxes = 0;                 // Types that occur once.
    std::vector<std::string> examples;  // The most frequent.

    // Baayen's P: the chance that the rule's next token is a new type.
    double Potential() const { return static_cast<double>(hapaxes) / static_cast<double>(tokens); }
  };

  // A family is named after the root that its words' rightmost parents lead to.
  static Statistics Of(const TypeCounts& counts, const Engine& engine, const Options& options,
                       size_t max_families);

  // Baayen's P*: the rule's share of all hapaxes.
  double Expanding(const Group& rule) const {
    return rule.hapaxes == 0 ? 0
                             : static_cast<double>(rule.hapaxes) / static_cast<double>(all.hapaxes);
  }

  using Table = std::vector<std::vector<std::string>>;  // The header first.
  Table RuleTable() const;
  Table FamilyTable() const;

  // An HTML page that needs no other file.
  std::string Page(std::string_view title) const;

  Group all;
  // Those with the most types first.
  std::vector<Group> rules;
  std::vector<Group> families;
};

}  // namespace wordkin
