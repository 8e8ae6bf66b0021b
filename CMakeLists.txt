cmake_minimum_required(VERSION 3.20)
project(trebuchet VERSION 0.1.0 LANGUAGES C)

option(TREB_VIEWER "Build the native viewer, which needs SDL2 and OpenGL" ON)
option(TREB_TESTS "Build the Check suites and the benchmarks" OFF)
option(TREB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TREB_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Fusing a multiply and an add changes a result's last bit, and compilers differ on when they do.
# GCC 12 fuses them even with contraction off, if it may pack neighbouring numbers into a vector.
add_compile_options(-ffp-contract=off -fno-tree-slp-vectorize -fno-math-errno)
add_compile_options(-Wall -Wextra -Wshadow)
add_compile_definitions(TREB_VERSION="${PROJECT_VERSION}")
if(TREB_WERROR)
  add_compile_options(-Werror)
endif()
if(TREB_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow)
  add_compile_options(${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(LWS REQUIRED IMPORTED_TARGET libwebsockets)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.38)
pkg_check_modules(SERVICES REQUIRED IMPORTED_TARGET libcrypto libqrencode)

include(cmake/Embed.cmake)

# A layer is every C file under its folder, but for a main.c, and may use only the layers it names.
function(treb_layer name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

treb_layer(treb_proto proto PkgConfig::CJSON m)
target_include_directories(treb_proto PUBLIC ${PROJECT_SOURCE_DIR})

add_subdirectory(simd)
if(TREB_VIEWER)
  add_subdirectory(viewer)
endif()
if(TREB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
