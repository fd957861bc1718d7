add_library(wordkin_training STATIC contests.cc dataset.cc draft.cc inflections.cc manifest.cc pack_folder.cc train.cc)
target_link_libraries(wordkin_training PUBLIC wordkin_eval PRIVATE TBB::tbb tomlplusplus::tomlplusplus)
set_source_files_properties(draft.cc PROPERTIES COMPILE_DEFINITIONS WORDKIN_VERSION="${PROJECT_VERSION}")
