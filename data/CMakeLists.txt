# For each language: a lexicon from installed packages, then the compiled pack.
set(recipes ${CMAKE_CURRENT_SOURCE_DIR}/lexicons)

foreach(language IN LISTS WORDKIN_LANGUAGES)
  set(lexicon ${PROJECT_BINARY_DIR}/lexicons/${language}.tsv)
  add_custom_command(OUTPUT ${lexicon}
    COMMAND ${CMAKE_COMMAND} -E env --unset=PYTHONPATH
      ${WORDKIN_DATA_PYTHON} -s -B ${recipes}/build.py ${language} ${lexicon}
    DEPENDS lexicons/build.py lexicons/lexicon.py lexicons/sources.py lexicons/${language}.py
      ${PROJECT_SOURCE_DIR}/environment.yml
    COMMENT "Collecting the lexicon of ${language}" VERBATIM)
  list(APPEND lexicons ${lexicon})

  set(source ${CMAKE_CURRENT_SOURCE_DIR}/packs/${language})
  set(grammar ${PROJECT_SOURCE_DIR}/grammars/${language})
  set(pack ${PROJECT_BINARY_DIR}/packs/${language}.pack)
  add_custom_command(OUTPUT ${pack}
    COMMAND wordkin pack ${source} --lexicon ${lexicon} -o ${PROJECT_BINARY_DIR}/packs
    DEPENDS wordkin ${lexicon} ${grammar}/${language}.rules ${grammar}/induced.rules
      ${CMAKE_CURRENT_SOURCE_DIR}/core/${language}.tsv
      ${source}/pack.toml ${source}/network.safetensors ${source}/retrieve.safetensors
      ${source}/derive.safetensors ${source}/calibration.safetensors ${source}/lemmatizer.safetensors
      ${source}/narrow.safetensors
    COMMENT "Compiling the pack of ${language}" VERBATIM)
  list(APPEND packs ${pack})
endforeach()

# The program finds the packs in the same place here as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/wordkin)
file(CREATE_LINK ../../packs ${PROJECT_BINARY_DIR}/share/wordkin/packs SYMBOLIC)

add_custom_target(lexicons DEPENDS ${lexicons})
add_custom_target(packs ALL DEPENDS ${packs})
add_dependencies(packs lexicons)
