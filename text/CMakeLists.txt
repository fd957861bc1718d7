add_library(wordkin_text STATIC
  affixes.cc align.cc characters.cc edits.cc file.cc output_file.cc sealed.cc table.cc word.cc)
target_link_libraries(wordkin_text
  PUBLIC absl::flat_hash_map absl::flat_hash_set absl::status_macros absl::statusor absl::str_format absl::strings
  PRIVATE ICU::uc)
