add_executable(wordkin
  annotate.cc authoring.cc authoring_options.cc completion.cc console.cc engines.cc eval.cc grammar.cc
  input.cc lookup.cc
  main.cc options.cc outputs.cc parent.cc progress.cc queries.cc relatives.cc research.cc research_options.cc rows.cc)
target_link_libraries(wordkin PRIVATE wordkin_corpus wordkin_eval wordkin_lookup wordkin_studio CLI11::CLI11)
list(JOIN WORDKIN_LANGUAGES ", " languages)
target_compile_definitions(wordkin PRIVATE WORDKIN_LANGUAGES="${languages}")
set_source_files_properties(authoring_options.cc completion.cc main.cc options.cc research_options.cc PROPERTIES
  # Parsing flags takes no time, but optimising the parser takes much.
  COMPILE_OPTIONS -O1)
