# Each test_NAME.py is the test server_NAME. They run the built programs, with the Python of
# tools/venv.sh.
find_program(SPF_PYTEST pytest PATHS ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/build
             PATH_SUFFIXES venv/bin NO_DEFAULT_PATH)
if(NOT SPF_PYTEST AND NOT DEFINED ENV{CI})
  message(WARNING "The server's tests are left out, as tools/venv.sh has not installed pytest.")
  return()
endif()
set(environment SPECTROFACE_BUILD=${PROJECT_BINARY_DIR} PYTHONDONTWRITEBYTECODE=1
    XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache
    LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/known_leaks.txt:print_suppressions=0)
file(GLOB tests CONFIGURE_DEPENDS test_*.py)
foreach(source ${tests})
  string(REGEX REPLACE ".*/test_(.*)\\.py$" "server_\\1" name ${source})
  add_test(NAME ${name} COMMAND ${SPF_PYTEST} -q -p no:cacheprovider ${source})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
