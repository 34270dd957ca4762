# Parsing the standard library's headers is half of the build, so `owner` precompiles them and `target` reuses that.
# A compiler cache cannot store such builds, and does more good than they do.
function(preroll_precompile target owner)
  if(CMAKE_CXX_COMPILER_LAUNCHER)
    return()
  elseif(target STREQUAL owner)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory>
                              <mutex> <optional> <set> <span> <string> <unordered_map> <unordered_set> <vector>)
  else()
    target_precompile_headers(${target} REUSE_FROM ${owner})
  endif()
endfunction()
