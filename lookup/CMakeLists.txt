add_library(wordkin_lookup STATIC
  att.cc att_symbols.cc compiled.cc cycles.cc diacritics.cc export.cc from_grammar.cc lookup.cc lost_paths.cc open.cc
  openfst.cc to_rules.cc tokenizer.cc)
target_link_libraries(wordkin_lookup PUBLIC wordkin_hybrid PRIVATE ${OPENFST})
