# What the native build and the WebAssembly build must agree on.
set(TREB_VERSION 0.2.0)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)

# Fusing a multiply and an add changes a result's last bit, and compilers differ on when they do.
# GCC 12 fuses them even with contraction off, if it may pack neighbouring numbers into a vector.
add_compile_options(-ffp-contract=off -fno-tree-slp-vectorize -fno-math-errno)
add_compile_options(-Wall -Wextra -Wshadow)
add_compile_definitions(TREB_VERSION="${TREB_VERSION}")
