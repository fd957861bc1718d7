find_library(XXHASH xxhash REQUIRED)
add_library(wordkin_hybrid STATIC
  cache.cc calibration.cc candidates.cc casing.cc costs.cc engine.cc features.cc pack.cc
  proposals.cc worker.cc)
target_link_libraries(wordkin_hybrid PUBLIC wordkin_fst wordkin_neural PRIVATE TBB::tbb ${XXHASH})
