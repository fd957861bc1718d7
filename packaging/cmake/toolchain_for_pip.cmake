# pip brings no compiler, libraries or word lists, so its build takes the environment of ./run. A
# checkout that has been set up lends its own.
execute_process(COMMAND bash -c "source packaging/scripts/setup.sh && locked install_environment \"$root/environment.yml\" \"$build/env\""
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
file(REAL_PATH ${CMAKE_CURRENT_SOURCE_DIR}/build/env environment)
set(CMAKE_CXX_COMPILER ${environment}/bin/g++)
list(PREPEND CMAKE_PREFIX_PATH ${environment})
set(WORDKIN_DATA_PYTHON ${environment}/bin/python)
