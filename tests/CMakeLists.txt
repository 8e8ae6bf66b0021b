pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

add_library(treb_test_machines STATIC support/machines.c)
target_include_directories(treb_test_machines PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(treb_test_machines PUBLIC treb_report treb_animation treb_library)

add_library(treb_test_support STATIC support/suite.c support/lane_step.c)
target_link_libraries(treb_test_support PUBLIC treb_test_machines treb_pool PkgConfig::CHECK)
target_compile_definitions(treb_test_support PUBLIC TREB_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
# Passing wide vectors by value is no matter of ABI when every call is inlined.
set_source_files_properties(support/lane_step.c PROPERTIES COMPILE_OPTIONS -Wno-psabi)

add_library(treb_test_platform STATIC support/fake_platform.c support/manual_executor.c)
target_include_directories(treb_test_platform PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(treb_test_platform PUBLIC treb_session treb_pool)

add_library(treb_test_room STATIC support/room_fixture.c)
target_link_libraries(treb_test_room PUBLIC treb_test_platform treb_test_support)

if(TREB_VIEWER)
  add_library(treb_test_viewer STATIC support/viewer_fixture.c)
  target_link_libraries(treb_test_viewer PUBLIC treb_test_room treb_viewer_ui)
  add_executable(render_audio audio/render_audio.c)
  target_link_libraries(render_audio PRIVATE treb_viewer_model)
  set_target_properties(render_audio PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()

# unit/LAYER/NAME_test.c becomes the program LAYER_NAME_test. Layers not named here need only
# treb_test_support.
set(session_libraries treb_test_room)
set(ui_libraries treb_test_room)
set(store_libraries treb_store)
set(daemon_libraries treb_daemon)
set(viewer_libraries treb_test_viewer)
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*/*_test.c)
foreach(source ${suites})
  get_filename_component(layer ${source} DIRECTORY)
  get_filename_component(name ${source} NAME_WE)
  set(name ${layer}_${name})
  if(layer STREQUAL "viewer" AND NOT TREB_VIEWER)
    continue()
  endif()
  add_executable(${name} unit/${source})
  target_link_libraries(${name} PRIVATE treb_test_support ${${layer}_libraries})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${name})
  if(TREB_FUZZ)
    target_compile_options(${name} PRIVATE -fno-sanitize=fuzzer-no-link)
  endif()
  if(TREB_SANITIZE AND NOT layer MATCHES "engine|world|analysis|animation|session")
    target_compile_options(${name} PRIVATE -O0) # These take longer to optimise than to run.
  endif()
endforeach()

treb_add_catalogues(proto_language_test ${CMAKE_CURRENT_SOURCE_DIR}/data/po)

# The two suites that try every width link kernels that check addresses and array indices. The other
# sanitizers, or inline checks, would take ten times as long to compile.
if(TREB_FUZZ AND TREB_KERNEL_BUILD)
  treb_compile_kernels(treb_sanitized_kernels)
  target_compile_options(treb_sanitized_kernels PRIVATE
    -fno-sanitize=all -fsanitize=address,array-bounds -fsanitize-address-outline-instrumentation)
  foreach(suite engine_shot_batch_test analysis_pin_analyses_test)
    target_link_libraries(${suite} PRIVATE treb_sanitized_kernels)
  endforeach()
endif()

# determinism/check builds this one again with each compiler; it is here so that it is linted.
add_executable(golden determinism/golden.c)
add_executable(bench_engine bench/engine.c)
add_executable(bench_range_card bench/range_card.c)
add_executable(load_generator bench/load/load_generator.c bench/load/viewer_pool.c)
add_executable(room_generator bench/load/room_generator.c bench/load/viewer_pool.c)
add_executable(send_baseline bench/load/send_baseline.c)
foreach(program golden bench_engine bench_range_card load_generator room_generator send_baseline)
  target_link_libraries(${program} PRIVATE treb_test_machines)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

# Only the sweep's benchmark needs GSL.
pkg_check_modules(GSL IMPORTED_TARGET gsl)
if(GSL_FOUND)
  foreach(dynamics fixed_axle carriage floating_arm)
    string(TOUPPER ${dynamics} constant)
    add_executable(baseline_${dynamics} bench/baseline.c)
    target_compile_definitions(baseline_${dynamics} PRIVATE TREB_ONLY_DYNAMICS=TREB_DYNAMICS_${constant})
    target_link_libraries(baseline_${dynamics} PRIVATE treb_test_machines PkgConfig::GSL)
    set_target_properties(baseline_${dynamics} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  endforeach()
endif()

add_library(treb_keep_libraries OBJECT support/keep_libraries.c)
if(TREB_SANITIZE AND TREB_VIEWER)
  target_sources(trebuchet-viewer PRIVATE $<TARGET_OBJECTS:treb_keep_libraries>)
endif()

# These see only the public header, and link only libtrebuchet.
add_executable(longest_throw ../examples/longest_throw.c)
target_link_libraries(longest_throw PRIVATE treb_static)

add_executable(peak_tension ../examples/peak_tension.c)
target_link_libraries(peak_tension PRIVATE treb_shared)

# The surface test compiles this itself; it is here so that it is linted.
add_library(treb_released_header OBJECT EXCLUDE_FROM_ALL e2e/surface/released_header.c)
target_link_libraries(treb_released_header PRIVATE treb_static)

if(TREB_VIEWER)
  add_subdirectory(fuzz)
endif()

# scripts/offline builds these for WebAssembly; they are here so that they are linted.
file(GLOB offline_sources CONFIGURE_DEPENDS ../simd/offline/*.c)
add_library(treb_offline OBJECT ${offline_sources})
target_include_directories(treb_offline PRIVATE ../simd)
target_link_libraries(treb_offline PRIVATE treb_session)
