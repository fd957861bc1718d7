add_library(wordkin_corpus STATIC
  byte_search.cc columns.cc conllu.cc delimited.cc files.cc format.cc journal.cc lemmas.cc
  parent_columns.cc pass.cc plain_text.cc statistics.cc statistics_page.cc tagger.cc
  token_analyzer.cc vertical.cc word_finder.cc)
target_link_libraries(wordkin_corpus PUBLIC wordkin_relations PRIVATE hwy::hwy ICU::uc)
