# flatland::compiled. It is built by the game's own project, with the game's compiler and flags, even when flatland is an
# installed package. It has a folder of its own so that the flags below change nothing else.
cmake_policy(VERSION 3.21)

# MSVC refuses to optimise with these.
string(REGEX REPLACE "[/-](RTC[1csu]+|Od|Ob0)" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")

add_library(flatland_compiled STATIC EXCLUDE_FROM_ALL flatland.cpp)
target_link_libraries(flatland_compiled PUBLIC flatland::flatland)
target_compile_definitions(flatland_compiled PUBLIC FLATLAND_SEPARATE_COMPILATION)
set_target_properties(flatland_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)

set(unoptimised "$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>")
if(MSVC)
    target_compile_options(flatland_compiled PRIVATE "$<${unoptimised}:/O2>" /bigobj)
else()
    target_compile_options(flatland_compiled PRIVATE "$<${unoptimised}:-O2>" -ffp-contract=off)
endif()
if(EMSCRIPTEN)
    # LLVM 14 miscompiles what this pass makes, and a later -O2 turns it on again.
    target_compile_options(flatland_compiled PRIVATE -fno-slp-vectorize)
endif()

# Imported and not an alias, so that a game's own exported targets can name it.
add_library(flatland::compiled INTERFACE IMPORTED GLOBAL)
target_link_libraries(flatland::compiled INTERFACE flatland_compiled)
