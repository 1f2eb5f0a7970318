# Defines objc, objc_static, baton::objc, baton::arc and baton::fast.
include(${CMAKE_CURRENT_LIST_DIR}/libobjcTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/libobjcRunPath.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/libobjcPlugin.cmake)
baton_add_plugins(baton::fast ${CMAKE_CURRENT_LIST_DIR}/../../baton)
