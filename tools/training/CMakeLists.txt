add_library(wordkin_training STATIC
  dataset.cc distil.cc filter_trainer.cc inflections.cc path_trainer.cc ranker_examples.cc
  ranker_trainer.cc teacher.cc tower_trainer.cc train.cc unlabelled_words.cc)
target_link_libraries(wordkin_training PUBLIC wordkin_gold wordkin_sources)
