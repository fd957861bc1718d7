# Copies the shared libraries that the program and the module need into the wheel. Each gets a name
# of its own, so that no other copy in a Python process can stand in for it. auditwheel would leave
# out the C++ library, which most systems have in too old a version.
if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)
endif()
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} MODULES ${module}
  RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s)\\.so")

set(prefix $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
file(MAKE_DIRECTORY ${prefix}/lib)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  string(REGEX REPLACE "^lib" "libwordkin-" own ${name})
  list(APPEND renamings --replace-needed ${name} ${own})
  list(APPEND copies ${own})
  file(REAL_PATH ${dependencies}/lib/${name} library)
  file(COPY_FILE ${library} ${prefix}/lib/${own})
endforeach()

function(patch file)
  execute_process(COMMAND ${patchelf} ${renamings} ${file} COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${patchelf} ${ARGN} ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

foreach(own IN LISTS copies)
  execute_process(COMMAND strip --strip-debug ${prefix}/lib/${own})
  patch(${prefix}/lib/${own} --set-soname ${own})
  patch(${prefix}/lib/${own} --force-rpath --set-rpath "$ORIGIN")
endforeach()
patch(${prefix}/bin/wordkin --force-rpath --set-rpath "$ORIGIN/../lib")
cmake_path(GET module FILENAME name)
patch(${prefix}/../${name} --force-rpath --set-rpath "$ORIGIN/prefix/lib")
