add_library(wordkin_eval STATIC coverage.cc foreign_gold.cc gaps.cc gold.cc judgement.cc kin.cc)
target_link_libraries(wordkin_eval PUBLIC wordkin_relations)
