# Each fuzz_NAME.c is a libFuzzer target (see run.sh). In an ordinary build it gets a main() that
# replays corpus/NAME as a test.

file(GLOB targets CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${targets})
  get_filename_component(target ${source} NAME_WE)
  string(REPLACE fuzz_ "" name ${target})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE spf_synth spectroface_io_static PkgConfig::CORE)
  if(SPF_SANITIZE MATCHES fuzzer)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${target} PRIVATE replay.c)
  endif()
  file(GLOB corpus CONFIGURE_DEPENDS corpus/${name}/*)
  add_test(NAME ${target} COMMAND ${target} ${corpus})
endforeach()
