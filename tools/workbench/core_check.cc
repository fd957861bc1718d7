#include "tools/workbench/core_check.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "hybrid/core/core_compiler.h"
#include "hybrid/pack.h"

namespace wordkin {
namespace {

class CoreChecker {
 public:
  CoreChecker(const CoreFile& core, std::string_view source, const Build& build)
      : core_(core),
        source_(source),
        grammar_(build.grammar()),
        linker_(core, build.grammar(), build.lexicon()) {}

  CoreReport Run() && {
    const std::vector<bool> rooted = FindRooted();
    for (const CoreEntry& entry : core_.entries()) {
      CheckRepeats(entry);
      CheckParents(entry);
      CheckLink(entry);
      if (!rooted[&entry - core_.entries().data()]) Add(entry, "its ancestors form a cycle");
    }
    return std::move(report_);
  }

 private:
  void Add(const CoreEntry& entry, std::string_view finding) {
    report_.findings.push_back(
        absl::StrCat(source_, ":", entry.line, ": ", ToUtf8(entry.word), ": ", finding));
  }

  // For each entry, whether all its lines of ancestors end. Those of a cycle wait for ever.
  std::vector<bool> FindRooted() const {
    const std::span entries = core_.entries();
    std::vector<std::vector<size_t>> children(entries.size());
    std::vector<size_t> waiting(entries.size());
    std::vector<size_t> ready;
    for (size_t child = 0; child < entries.size(); ++child) {
      for (const Letters& parent : entries[child].parents) {
        for (const CoreEntry* meant : core_.Meant(entries[child], parent)) {
          children[meant - entries.data()].push_back(child);
          ++waiting[child];
        }
      }
      if (waiting[child] == 0) ready.push_back(child);
    }
    std::vector<bool> rooted(entries.size());
    for (size_t at = 0; at < ready.size(); ++at) {
      rooted[ready[at]] = true;
      for (const size_t child : children[ready[at]]) {
        if (--waiting[child] == 0) ready.push_back(child);
      }
    }
    return rooted;
  }

  void CheckRepeats(const CoreEntry& entry) {
    for (const CoreEntry& other : core_.Find(entry.word)) {
      if (&other < &entry && other.homograph == entry.homograph && other.pos == entry.pos)
        Add(entry, absl::StrCat("it repeats line ", other.line));
    }
  }

  void CheckParents(const CoreEntry& entry) {
    std::vector<Letters> parents = entry.parents;
    for (const CoreEntry::Analysis& other : entry.alternatives)
      parents.insert(parents.end(), other.begin(), other.end());
    for (const Letters& parent : parents) {
      if (core_.Find(parent).empty())
        Add(entry, absl::StrCat("its parent ", ToUtf8(parent), " has no entry"));
    }
    for (const std::string& label : entry.parent_senses) {
      const auto has_it = [&](const Letters& parent) {
        return std::ranges::any_of(core_.Find(parent),
                                   [&](const CoreEntry& each) { return Names(label, each); });
      };
      if (std::ranges::none_of(parents, has_it))
        Add(entry, absl::StrCat("no parent has the sense ", label));
    }
    if (!entry.slot.empty() && entry.parents.size() != 1)
      Add(entry, "only a word with one parent fills a slot");
  }

  void CheckLink(const CoreEntry& entry) {
    if (entry.parents.empty()) {
      if (entry.irregular) Add(entry, "it is marked irregular, but has no parents");
      return;
    }
    const CoreLinker::Match match = linker_.Find(entry, entry.parents);
    report_.regular.Add(match.regular());
    if (match.regular() != entry.irregular) return;
    if (match.regular()) {
      Add(entry, absl::StrCat("it is marked irregular, but the rule ",
                              grammar_.RuleName(match.path->rule), " makes it"));
    } else if (match.written) {
      Add(entry,
          absl::StrCat("it is not marked irregular, and the rule ",
                       grammar_.RuleName(match.path->rule), " is for other parts of speech"));
    } else {
      Add(entry, "it is not marked irregular, and no written rule makes it");
    }
  }

  const CoreFile& core_;
  std::string_view source_;
  const Grammar& grammar_;
  CoreLinker linker_;
  CoreReport report_;
};

}  // namespace

CoreReport CheckCore(const CoreFile& core, std::string_view source, const Build& build) {
  return CoreChecker(core, source, build).Run();
}

}  // namespace wordkin
