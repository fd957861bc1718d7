add_library(wordkin_training STATIC contests.cc dataset.cc inflections.cc manifest.cc train.cc)
target_link_libraries(wordkin_training PUBLIC wordkin_eval PRIVATE TBB::tbb tomlplusplus::tomlplusplus)
