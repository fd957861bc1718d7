// How many threads a piece of parallel work gets.
#pragma once

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace wordkin {

// 0 asks for one thread for each core, which is also the most.
inline int CountThreads(int wanted) {
  const int cores = tbb::info::default_concurrency();
  return wanted <= 0 ? cores : std::min(wanted, cores);
}

// Calls work(threads), in which TBB's algorithms use that many.
void WithThreads(int wanted, const auto& work) {
  const int threads = CountThreads(wanted);
  tbb::task_arena(threads).execute([&] { work(threads); });
}

}  // namespace wordkin
