# find_package(Trebuchet) gives the target Trebuchet::trebuchet.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/TrebuchetTargets.cmake)
