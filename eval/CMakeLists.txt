add_library(wordkin_eval STATIC gold.cc score.cc)
target_link_libraries(wordkin_eval PUBLIC wordkin_hybrid)
