add_library(wordkin_gold STATIC
  coverage.cc foreign_gold.cc gaps.cc gold.cc gold_families.cc judgement.cc)
target_link_libraries(wordkin_gold PUBLIC wordkin_relations)
