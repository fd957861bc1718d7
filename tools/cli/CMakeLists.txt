set(declarations
  authoring_options.cc completion.cc corpus_options.cc main.cc options.cc research_options.cc word_options.cc)
add_executable(wordkin ${declarations}
  annotate.cc authoring.cc console.cc engines.cc eval.cc grammar.cc input.cc lookup.cc outputs.cc parent.cc
  progress.cc queries.cc relatives.cc research.cc rows.cc systems.cc)
target_link_libraries(wordkin PRIVATE wordkin_corpus wordkin_eval wordkin_lookup wordkin_studio CLI11::CLI11)
list(JOIN WORDKIN_LANGUAGES ", " languages)
target_compile_definitions(wordkin PRIVATE WORDKIN_LANGUAGES="${languages}")
# Parsing flags takes no time, but optimising the parser takes much.
set_source_files_properties(${declarations} PROPERTIES COMPILE_OPTIONS -O1)
