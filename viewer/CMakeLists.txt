find_package(PNG REQUIRED)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2 SDL2_ttf)
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(CGLM REQUIRED IMPORTED_TARGET cglm)
pkg_check_modules(URIPARSER REQUIRED IMPORTED_TARGET liburiparser)
find_path(TREB_FONT_DIR DejaVuSans.ttf REQUIRED
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)

# The model needs no window, network or GL context, and the panels no GL context.
treb_layer(treb_viewer_model model treb_proto PkgConfig::CGLM)
treb_layer(treb_viewer_net net treb_viewer_model PkgConfig::URIPARSER PkgConfig::SDL PkgConfig::LWS ZLIB::ZLIB)
treb_layer(treb_viewer_ui ui treb_viewer_net)
treb_layer(treb_viewer_gl gl treb_viewer_ui PkgConfig::EPOXY)
treb_layer(treb_viewer_app app treb_viewer_gl PNG::PNG)

file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/shaders shaders/*)
set(fonts DejaVuSans.ttf DejaVuSans-Bold.ttf DejaVuSerif.ttf DejaVuSerif-Bold.ttf)
list(TRANSFORM fonts PREPEND ${TREB_FONT_DIR}/)
treb_embed(treb_viewer_ui treb_embedded_files ${CMAKE_CURRENT_SOURCE_DIR}/shaders ${shaders} ${fonts})

add_executable(trebuchet-viewer app/main.c)
target_link_libraries(trebuchet-viewer PRIVATE treb_viewer_app)
