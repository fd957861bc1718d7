# What `cmake --install` puts in place: the program and its packs, and either the C++ libraries or,
# in a wheel, the shared libraries that it needs.
include(CMakePackageConfigHelpers)

set(packs_folder share/wordkin/packs)
install(TARGETS wordkin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/packs/ DESTINATION ${packs_folder} FILES_MATCHING PATTERN *.pack)
install(FILES LICENSE docs/packs.md DESTINATION share/doc/wordkin)
install(DIRECTORY docs/languages DESTINATION share/doc/wordkin)

add_custom_command(OUTPUT completion.bash COMMAND wordkin completion > completion.bash DEPENDS wordkin)
add_custom_target(completion ALL DEPENDS completion.bash)
install(FILES ${PROJECT_BINARY_DIR}/completion.bash DESTINATION share/bash-completion/completions RENAME wordkin)

# Where the libraries that we link lie: the prefix above lib/cmake/absl.
get_filename_component(dependencies ${absl_DIR}/../../.. ABSOLUTE)

if(SKBUILD)
  find_program(PATCHELF patchelf REQUIRED)
  install(CODE "
    set(program \"$<TARGET_FILE:wordkin>\")
    set(module \"$<TARGET_FILE:wordkin_python>\")
    set(dependencies \"${dependencies}\")
    set(patchelf \"${PATCHELF}\")")
  install(SCRIPT packaging/cmake/bundle.cmake)
  return()
endif()

if(TARGET wordkin_torch)
  install(TARGETS wordkin_torch DESTINATION lib)
endif()
foreach(library IN ITEMS text fst neural hybrid lookup relations corpus)
  set_target_properties(wordkin_${library} PROPERTIES EXPORT_NAME ${library})
  target_compile_features(wordkin_${library} PUBLIC cxx_std_20)
  install(TARGETS wordkin_${library} EXPORT wordkin INCLUDES DESTINATION include/wordkin)
endforeach()

# The headers that the docs name, and those that they include.
file(GLOB pending RELATIVE ${PROJECT_SOURCE_DIR} corpus/*.h lookup/*.h relations/*.h)
list(APPEND pending hybrid/engine.h hybrid/pack.h hybrid/polyglot.h)
while(pending)
  list(POP_FRONT pending header)
  if(header IN_LIST headers)
    continue()
  endif()
  list(APPEND headers ${header})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION include/wordkin/${folder})
  file(STRINGS ${header} lines REGEX "^#include \"(corpus|fst|hybrid|lookup|neural|relations|text)/")
  list(TRANSFORM lines REPLACE "^#include \"([^\"]+).*" "\\1")
  list(APPEND pending ${lines})
endwhile()
install(EXPORT wordkin NAMESPACE wordkin:: FILE wordkinTargets.cmake DESTINATION lib/cmake/wordkin)
configure_package_config_file(packaging/cmake/wordkinConfig.cmake.in wordkinConfig.cmake
  INSTALL_DESTINATION lib/cmake/wordkin PATH_VARS packs_folder)
write_basic_package_version_file(wordkinConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/wordkinConfig.cmake ${PROJECT_BINARY_DIR}/wordkinConfigVersion.cmake
  DESTINATION lib/cmake/wordkin)
