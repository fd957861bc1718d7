# The Python package. In the build tree it is in python/, and works from there.
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# Debian's pyconfig.h includes a header of the system, where conda's compiler does not look.
add_compile_options(-idirafter/usr/include)
nanobind_add_module(wordkin_python NOMINSIZE NB_DOMAIN wordkin NB_SUPPRESS_WARNINGS native.cc)
target_link_libraries(wordkin_python PRIVATE wordkin_corpus wordkin_sources)
target_compile_definitions(wordkin_python PRIVATE WORDKIN_VERSION="${PROJECT_VERSION}")
set(package ${CMAKE_CURRENT_BINARY_DIR}/wordkin)
set_target_properties(wordkin_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})

set(files __init__.py __main__.py _native.pyi engine.py native.py py.typed results.py spacy.py spark.py)
file(MAKE_DIRECTORY ${package})
foreach(file IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/wordkin/${file} ${package}/${file} SYMBOLIC)
endforeach()
file(WRITE ${package}/prefix ../..)

# wordkin/prefix is a file with the way to the installation. In a wheel, it is that installation.
list(TRANSFORM files PREPEND wordkin/)
if(SKBUILD)
  install(FILES ${files} DESTINATION ..)
  install(TARGETS wordkin_python DESTINATION ..)
elseif(WORDKIN_SITE_PACKAGES)
  set(installed ${WORDKIN_SITE_PACKAGES}/wordkin)
  file(RELATIVE_PATH prefix ${installed} ${CMAKE_INSTALL_PREFIX})
  install(FILES ${files} DESTINATION ${installed})
  install(TARGETS wordkin_python DESTINATION ${installed})
  install(CODE "file(WRITE \"$ENV{DESTDIR}${installed}/prefix\" \"${prefix}\")")
else()
  set_target_properties(wordkin_python PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
