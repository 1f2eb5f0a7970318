# The parsers of type encodings and property attributes.
target_sources(baton_objects PRIVATE
  ${CMAKE_CURRENT_LIST_DIR}/encoding_api.cpp
  ${CMAKE_CURRENT_LIST_DIR}/encoding_layout.cpp
  ${CMAKE_CURRENT_LIST_DIR}/encoding_members.cpp
  ${CMAKE_CURRENT_LIST_DIR}/encoding_parser.cpp
  ${CMAKE_CURRENT_LIST_DIR}/encoding_passing.cpp
  ${CMAKE_CURRENT_LIST_DIR}/encoding_signature.cpp
  ${CMAKE_CURRENT_LIST_DIR}/encoding_syntax.cpp
  ${CMAKE_CURRENT_LIST_DIR}/property_attributes.cpp)
