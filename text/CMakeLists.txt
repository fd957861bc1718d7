find_package(BZip2 REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(zlib-ng CONFIG REQUIRED)
find_package(zstd CONFIG REQUIRED)
add_library(wordkin_text STATIC
  affixes.cc align.cc characters.cc codec.cc counts.cc edits.cc file.cc file_set.cc input_stream.cc lines.cc
  notes.cc output_file.cc read_log.cc record.cc record_reader.cc sealed.cc table.cc word.cc)
target_link_libraries(wordkin_text
  PUBLIC absl::flat_hash_map absl::flat_hash_set absl::status_macros absl::statusor absl::str_format absl::strings
  PRIVATE BZip2::BZip2 ICU::uc LibLZMA::LibLZMA zlib-ng::zlib zstd::libzstd)
