// Preloaded by `bench/run --avx2`, it keeps Highway from choosing anything better than AVX2.
#include "hwy/targets.h"

namespace {

[[gnu::constructor]] void DisableBetterTargets() { hwy::DisableTargets(HWY_AVX2 - 1); }

}  // namespace
