add_library(wordkin_training STATIC contests.cc dataset.cc draft.cc inflections.cc manifest.cc pack_folder.cc train.cc trained_lexicon.cc)
target_link_libraries(wordkin_training PUBLIC wordkin_eval PRIVATE TBB::tbb tomlplusplus::tomlplusplus)
target_compile_definitions(wordkin_training PUBLIC WORDKIN_VERSION="${PROJECT_VERSION}")
