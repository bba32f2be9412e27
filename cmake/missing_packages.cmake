# pip cannot install system packages as make does, so say which ones are missing.

option(SPF_CHECK_PACKAGES "Under pip, stop if one of Debian's packages is missing" ON)
if(SKBUILD AND SPF_CHECK_PACKAGES)
  execute_process(COMMAND sh ${CMAKE_CURRENT_LIST_DIR}/../tools/packages.sh --missing build
                  OUTPUT_VARIABLE missing)
  string(REGEX REPLACE " (cmake|ninja-build)" "" missing "${missing}") # pip brings its own
  if(missing)
    message(FATAL_ERROR "Spectroface needs system packages that are missing. Install them with\n"
                        "  sudo apt-get install --no-install-recommends${missing}\n"
                        "If you have them from elsewhere, give pip\n"
                        "  --config-settings cmake.define.SPF_CHECK_PACKAGES=OFF\n")
  endif()
endif()
