add_library(wordkin_training STATIC
  dataset.cc inflections.cc ranker_examples.cc train.cc)
target_link_libraries(wordkin_training PUBLIC wordkin_gold wordkin_sources)
