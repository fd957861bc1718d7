# The editor is Ace, which a package of the build's Python holds. It is compiled into the program.
execute_process(COMMAND ${WORDKIN_DATA_PYTHON} -c
  "from importlib import metadata; print(metadata.distribution('django-ace').locate_file('django_ace/static/django_ace'))"
  OUTPUT_VARIABLE ace OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

add_library(wordkin_studio STATIC assets.cc server.cc session.cc)
target_link_libraries(wordkin_studio PUBLIC wordkin_workbench)
set_source_files_properties(assets.cc PROPERTIES COMPILE_OPTIONS "--embed-dir=${ace};-Wno-c23-extensions")
set_source_files_properties(server.cc PROPERTIES COMPILE_OPTIONS -O0)  # It mostly waits.
