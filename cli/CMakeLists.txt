add_executable(wordkin
  authoring.cc console.cc eval.cc line_reader.cc main.cc printer.cc queries.cc)
target_link_libraries(wordkin PRIVATE wordkin_training CLI11::CLI11 nlohmann_json::nlohmann_json)
list(JOIN WORDKIN_LANGUAGES ", " languages)
set_source_files_properties(main.cc PROPERTIES
  COMPILE_DEFINITIONS "WORDKIN_VERSION=\"${PROJECT_VERSION}\";WORDKIN_LANGUAGES=\"${languages}\""
  # Parsing flags takes no time, but optimising the parser takes much.
  COMPILE_OPTIONS -O1)
