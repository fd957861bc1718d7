# OpenFst ships no CMake package. Thrax lends its rewrite rules, which are all in headers.
find_library(OPENFST fst REQUIRED)
add_library(wordkin_fst STATIC
  arc_index.cc compiler.cc examples.cc grammar.cc graph_parser.cc hunspell_list.cc induce.cc
  lattice.cc lattice_search.cc lemma_guesser.cc letter_code.cc lexer.cc lexicon.cc
  lexicon_compiler.cc lexicon_migration.cc locator.cc machine.cc parser.cc pattern_parser.cc
  plain_list.cc pos.cc rule_compiler.cc suggest.cc trace.cc transducer.cc word_graph.cc word_list.cc)
target_link_libraries(wordkin_fst PUBLIC wordkin_text PRIVATE ${OPENFST})
