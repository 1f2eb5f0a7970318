# Defines objc, objc_static, baton::objc and baton::arc.
include(${CMAKE_CURRENT_LIST_DIR}/libobjcTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/libobjcRunPath.cmake)
