find_package(LibLZMA REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)
add_library(wordkin_corpus STATIC
  analyst.cc codec.cc conllu.cc delimited.cc files.cc format.cc journal.cc parent_columns.cc pass.cc
  plain_text.cc statistics.cc statistics_page.cc stream.cc tagger.cc type_cache.cc vertical.cc)
target_link_libraries(wordkin_corpus PUBLIC wordkin_relations
  PRIVATE ICU::uc LibLZMA::LibLZMA ZLIB::ZLIB zstd::libzstd)
