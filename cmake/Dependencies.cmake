# The two header-only libraries that the runtime uses.
#
# Their headers are the same for every target, so a cross build may take the host's. They are copied
# to a private folder because it must never see the rest of the host's /usr/include.
find_path(BATON_ROBIN_MAP_DIR tsl/robin_map.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH)
find_path(BATON_ATOMIC_OPS_DIR atomic_ops.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH)
if(NOT BATON_ROBIN_MAP_DIR OR NOT BATON_ATOMIC_OPS_DIR)
  message(FATAL_ERROR "Baton needs the headers of tsl-robin-map and libatomic_ops "
                      "(on Debian: robin-map-dev and libatomic-ops-dev).")
endif()

set(BATON_THIRD_PARTY_INCLUDE ${PROJECT_BINARY_DIR}/third_party)
file(COPY ${BATON_ROBIN_MAP_DIR}/tsl ${BATON_ATOMIC_OPS_DIR}/atomic_ops.h
          ${BATON_ATOMIC_OPS_DIR}/atomic_ops
     DESTINATION ${BATON_THIRD_PARTY_INCLUDE} FOLLOW_SYMLINK_CHAIN)
