add_library(wordkin_eval STATIC coverage.cc gaps.cc gold.cc score.cc)
target_link_libraries(wordkin_eval PUBLIC wordkin_relations)
