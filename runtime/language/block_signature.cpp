// Turns a block's signature into the encoding of a method.
#include <objc/blocks_runtime.h>
#include <objc/runtime.h>

#include <cstdlib>
#include <cstring>

#include "types/caller_strings.h"
#include "types/encoding_parser.h"

namespace baton {
namespace {

// Signatures name the classes and block types of objects; method encodings do not.
std::string_view plain_type(std::string_view type) {
  if (type.starts_with("@?")) return "@?";
  return type.starts_with('@') ? "@" : type;
}

// A block is called with itself and the receiver where a method has the receiver and the selector.
// All four are pointers, so the frame offsets stay right and the text grows no longer.
bool write_method_types(const char* signature, char* out) {
  SignatureReader reader(signature);
  std::size_t position = 0;
  for (; reader.next(); ++position) {
    std::string_view type = plain_type(reader.type());
    if (position == 1) {
      if (type != "@?") return false;
      type = "@";
    } else if (position == 2) {
      if (!type.starts_with('@') && type != "#") return false;
      type = ":";
    }
    out = write_string(write_text(out, type), reader.frame_offset());
  }
  return position > 2 && !reader.failed();
}

}  // namespace
}  // namespace baton

char* block_copyIMPTypeEncoding_np(id block) {
  const char* signature = block == nullptr ? nullptr : _Block_signature(block);
  if (signature == nullptr) return nullptr;
  auto* types = static_cast<char*>(std::malloc(std::strlen(signature) + 1));
  if (types != nullptr && baton::write_method_types(signature, types)) return types;
  std::free(types);
  return nullptr;
}
