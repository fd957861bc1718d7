// Parallel work, and how many threads it gets.
#pragma once

#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>

#include "absl/status/status.h"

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

// `take` returns a pointer that owns the next parcel, or null. `work` gets several parcels at once,
// and then `emit` gets them in order, until it fails.
absl::Status InOrder(int wanted, const auto& take, const auto& work, const auto& emit) {
  // Enough that a slow parcel keeps no thread waiting.
  constexpr size_t kParcelsPerThread = 6;
  constexpr auto kSerial = tbb::filter_mode::serial_in_order;
  using Pointer = decltype(take());
  absl::Status status;
  std::atomic<bool> stopped = false;
  const auto source = [&](tbb::flow_control& flow) {
    Pointer parcel = stopped ? nullptr : take();
    if (!parcel) flow.stop();
    return parcel;
  };
  const auto middle = [&](Pointer parcel) {
    work(*parcel);
    return parcel;
  };
  const auto sink = [&](Pointer parcel) {
    if (!stopped) stopped = !(status = emit(*parcel)).ok();
  };
  // The first goes alone, so that one short input starts no thread.
  Pointer parcel = take();
  if (!parcel) return status;
  sink(middle(std::move(parcel)));
  parcel = stopped ? nullptr : take();
  if (!parcel) return status;
  WithThreads(wanted, [&](size_t threads) {
    const auto next = [&](tbb::flow_control& flow) {
      return parcel ? std::move(parcel) : source(flow);
    };
    tbb::parallel_pipeline(
        threads == 1 ? 1 : kParcelsPerThread * threads,
        tbb::make_filter<void, Pointer>(kSerial, next) &
            tbb::make_filter<Pointer, Pointer>(tbb::filter_mode::parallel, middle) &
            tbb::make_filter<Pointer, void>(kSerial, sink));
  });
  return status;
}

}  // namespace wordkin
