// Walks the members of an encoded record. The state between calls lives in objc_struct_layout:
//   original_type  the record, past its qualifiers
//   prev_type      the current member, past its name; null before the first and after the last
//   type           what follows the current member; null if the record was refused
//   record_size    the current member's offset, and at the end the record's size
//   record_align   the record's alignment
#include <objc/encoding.h>

#include <climits>

#include "support/report.h"
#include "types/encoding_parser.h"
#include "types/encoding_syntax.h"

namespace baton {
namespace {

ParsedType current_member(const objc_struct_layout& walk) {
  const bool named = skip_record_name(walk.original_type)[1] == '"';
  return parse_type(walk.prev_type, named);
}

// Ready to place the member after the current one.
RecordLayout resume(const objc_struct_layout& walk) {
  RecordLayout record(*walk.original_type == '(', walk.record_size);
  if (walk.prev_type != nullptr) record.add(current_member(walk));
  return record;
}

}  // namespace
}  // namespace baton

using namespace baton;

void objc_layout_structure(const char* type, objc_struct_layout* layout) {
  if (layout == nullptr) return;
  *layout = {};
  if (type == nullptr) return;
  const char* record = skip_qualifiers(type);
  if (!opens_record(*record)) {
    warn("the type encoding '%.200s' is not a structure or union", type);
    return;
  }
  const Layout whole = measure_or_warn(record);
  if (!whole.known()) return;
  if (whole.size > INT_MAX || whole.alignment > INT_MAX) {
    warn("the type encoding '%.200s' is too big for objc_layout_structure", type);
    return;
  }
  layout->original_type = record;
  layout->type = skip_record_name(record) + 1;
  layout->record_align = static_cast<unsigned>(whole.alignment);
}

BOOL objc_layout_structure_next_member(objc_struct_layout* layout) {
  if (layout == nullptr || layout->type == nullptr) return NO;
  if (*layout->type == '}' || *layout->type == ')') {
    layout->prev_type = nullptr;
    layout->record_size = static_cast<unsigned>(parse_type(layout->original_type).layout.size);
    return NO;
  }
  RecordLayout record = resume(*layout);
  layout->prev_type = *layout->type == '"' ? skip_quoted(layout->type) : layout->type;
  const ParsedType member = current_member(*layout);
  layout->record_size = static_cast<unsigned>(record.add(member));
  layout->type = member.end;
  return YES;
}

void objc_layout_structure_get_info(objc_struct_layout* layout, unsigned* offset, unsigned* align,
                                    const char** type) {
  const bool on_member = layout != nullptr && layout->prev_type != nullptr;
  if (offset != nullptr) *offset = on_member ? layout->record_size : 0;
  if (align != nullptr) {
    *align = on_member ? static_cast<unsigned>(current_member(*layout).layout.alignment) : 0;
  }
  if (type != nullptr) *type = on_member ? layout->prev_type : nullptr;
}
