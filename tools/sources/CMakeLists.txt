add_library(wordkin_sources STATIC
  manifest.cc pack_folder.cc pack_sources.cc trained_lexicon.cc)
target_link_libraries(wordkin_sources PUBLIC wordkin_relations PRIVATE tomlplusplus::tomlplusplus)
target_compile_definitions(wordkin_sources PUBLIC WORDKIN_VERSION="${PROJECT_VERSION}")
