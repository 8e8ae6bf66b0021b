# A toolchain file: Debian's clang and wasi-libc, with 128-bit vectors.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_SYSROOT /usr)
set(CMAKE_C_FLAGS_INIT -msimd128)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
