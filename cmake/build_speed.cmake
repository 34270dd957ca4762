# The first build is what a new user waits for, and most of a naive one goes to parsing the same headers and compiling
# the same templates once for every file.

# `owner` precompiles the standard library's headers, and `target` reuses that. A compiler cache cannot store such
# builds, and does more good than they do.
function(preroll_precompile target owner)
  if(CMAKE_CXX_COMPILER_LAUNCHER)
    return()
  elseif(target STREQUAL owner)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <chrono> <functional> <map> <memory> <mutex>
                              <optional> <set> <span> <string> <unordered_map> <unordered_set> <vector> ${ARGN})
  else()
    target_precompile_headers(${target} REUSE_FROM ${owner})
  endif()
endfunction()

# Compiles all the sources of `target` as one file, so a name in an unnamed namespace must be unique among them.
# PREROLL_UNITY=OFF compiles them one by one, which rebuilds less after an edit.
function(preroll_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PREROLL_UNITY} UNITY_BUILD_BATCH_SIZE 0
                        OPTIMIZE_DEPENDENCIES ON
                        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()

# By default g++ stops to collect garbage from 128 MB on, which costs a tenth of the build.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(--param=ggc-min-heapsize=1048576)
endif()
