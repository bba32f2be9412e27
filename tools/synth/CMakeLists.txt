# Synthetic faces: a library for tests and benchmarks, and a program. Neither is installed.

add_library(spf_synth STATIC head.c person.c synth.c)
target_include_directories(spf_synth PUBLIC ${SPF_INCLUDES} ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(spf_synth PUBLIC spectroface_static m)

add_executable(spectroface-synth main.c)
target_link_libraries(spectroface-synth PRIVATE spf_synth spectroface_io_static PkgConfig::IO)
