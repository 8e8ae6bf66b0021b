# What `cmake --install` and `cpack` give.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

function(treb_install_program target summary)
  set(page ${PROJECT_BINARY_DIR}/man/${target}.1)
  add_custom_command(OUTPUT ${page} DEPENDS ${target} cmake/Manual.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${target}> -DSUMMARY=${summary} -DPAGE=${page}
      -P ${PROJECT_SOURCE_DIR}/cmake/Manual.cmake)
  add_custom_target(${target}_manual ALL DEPENDS ${page})
  install(TARGETS ${target})
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endfunction()

treb_install_program(trebuchet "shoot and study a counterweight trebuchet")
treb_install_program(trebuchetd "serve trebuchet rooms and classes")
if(TREB_VIEWER)
  treb_install_program(trebuchet-viewer "tune and fire a trebuchet in a window")
  install(FILES packaging/trebuchet-viewer.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES web-viewer/icon.svg RENAME trebuchet-viewer.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  install(FILES /usr/share/doc/fonts-dejavu-core/copyright RENAME DejaVu-LICENSE TYPE DOC OPTIONAL)
endif()
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC OPTIONAL)
install(DIRECTORY deploy docs examples lessons levels TYPE DOC OPTIONAL)

set(package_files ${CMAKE_INSTALL_LIBDIR}/cmake/Trebuchet)
set_target_properties(treb_shared PROPERTIES EXPORT_NAME trebuchet)
set_target_properties(treb_static PROPERTIES EXPORT_NAME static)
install(TARGETS treb_shared treb_static EXPORT TrebuchetTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT TrebuchetTargets NAMESPACE Trebuchet:: DESTINATION ${package_files})
install(FILES simd/include/trebuchet.h TYPE INCLUDE)
write_basic_package_version_file(TrebuchetConfigVersion.cmake VERSION ${TREB_VERSION} COMPATIBILITY SameMajorVersion)
install(FILES packaging/TrebuchetConfig.cmake ${PROJECT_BINARY_DIR}/TrebuchetConfigVersion.cmake
  DESTINATION ${package_files})

# Its paths are relative to itself, so that it is right under any prefix.
file(RELATIVE_PATH up_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(NOT CMAKE_INSTALL_PREFIX STREQUAL "/usr") # The loader may not search any other prefix.
  set(run_path " -Wl,-rpath,\${pcfiledir}/..")
endif()
configure_file(packaging/trebuchet.pc.in trebuchet.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/trebuchet.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_VERSION ${TREB_VERSION})
set(CPACK_PACKAGE_CONTACT "The Trebuchet authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "counterweight trebuchet simulator")
set(CPACK_PACKAGE_DESCRIPTION "A daemon, a viewer, a command and a C library for players, teachers and builders.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
if(TREB_VIEWER) # These are loaded at run time, so nothing else would name them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libgles2, libegl1")
endif()
include(CPack)
