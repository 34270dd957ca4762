# The program contains its libraries, so whatever ships it must ship their notices. They are taken from the packages
# that it was built with, and so always match the versions inside.
set(notice_folder ${CMAKE_INSTALL_DOCDIR}/third-party)
set(missing_notices "")

function(install_notice file name)
  if(EXISTS ${file})
    file(REAL_PATH ${file} file)
    install(FILES ${file} DESTINATION ${notice_folder} RENAME ${name})
  else()
    set(missing_notices ${missing_notices} ${file} PARENT_SCOPE)
  endif()
endfunction()

install(FILES NOTICES.md TYPE DOC)
foreach(package libyaml-dev libyaml-cpp-dev rapidjson-dev libre2-dev libfmt-dev libcli11-dev libc6 libstdc++6)
  install_notice(/usr/share/doc/${package}/copyright ${package})
endforeach()
foreach(licence Apache-2.0 GPL-2 GPL-3 LGPL-2.1)
  install_notice(/usr/share/common-licenses/${licence} common-licenses/${licence})
endforeach()

# Installing on one's own machine needs none of them, so only cpack refuses.
if(missing_notices)
  set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/refuse_packaging.cmake)
  file(WRITE ${CPACK_PROJECT_CONFIG_FILE}
       "message(FATAL_ERROR \"Packages need Debian's or Ubuntu's notices, and these are missing: ${missing_notices}\")")
endif()
