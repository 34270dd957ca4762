include(GNUInstallDirs)

install(TARGETS preroll)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
include(cmake/notices.cmake)

# The program writes its own completion scripts, so they cannot fall behind its flags.
function(install_completion shell file)
  install(CODE "
    set(script \"${PROJECT_BINARY_DIR}/completion.${shell}\")
    execute_process(COMMAND \"$<TARGET_FILE:preroll>\" completion ${shell} OUTPUT_FILE \"\${script}\"
                    COMMAND_ERROR_IS_FATAL ANY)")
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(GET file FILENAME name)
  install(FILES ${PROJECT_BINARY_DIR}/completion.${shell} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${name})
endfunction()
install_completion(bash bash-completion/completions/preroll)
install_completion(zsh zsh/vendor-completions/_preroll)
install_completion(fish fish/vendor_completions.d/preroll.fish)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The preroll maintainers")
set(CPACK_PACKAGE_DESCRIPTION "A static analyser for Kubernetes manifests, kustomize overlays and Helm charts.")
string(TOLOWER "preroll-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, helm, kubectl, kustomize")
if(NOT "-static" IN_LIST preroll_link_options)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)
