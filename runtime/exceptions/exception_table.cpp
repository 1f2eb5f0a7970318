// Parses an LSDA: a header, the call sites, their chains of actions, and the types, read backwards.
#include "exceptions/exception_table.h"

#include <cstddef>
#include <cstring>

#include "exceptions/ehabi.h"

namespace baton {
namespace {

// DWARF pointer encodings: a format in the low bits, and a base in the high bits.
enum Encoding : std::uint8_t {
  pointer = 0x00,
  uleb128 = 0x01,
  udata2 = 0x02,
  udata4 = 0x03,
  udata8 = 0x04,
  sleb128 = 0x09,
  sdata2 = 0x0a,
  sdata4 = 0x0b,
  sdata8 = 0x0c,
  format_mask = 0x0f,
  pc_relative = 0x10,
  base_mask = 0x70,
  indirect = 0x80,
  omitted = 0xff,
};

// Reads values from the table. After one failure every read gives 0.
class Reader {
 public:
  explicit Reader(std::span<const std::uint8_t> table) : table_(table) {}

  bool failed() const { return failed_; }
  std::size_t position() const { return position_; }
  void seek(std::size_t position) { position_ = require(position <= table_.size()) ? position : 0; }

  bool require(bool condition) {
    failed_ |= !condition;
    return !failed_;
  }

  template <typename T>
  T fixed() {
    T value = 0;
    if (!require(sizeof value <= table_.size() - position_)) return 0;
    std::memcpy(&value, table_.data() + position_, sizeof value);
    position_ += sizeof value;
    return value;
  }

  // Signed values come back in two's complement, so that adding them wraps as it should.
  [[gnu::always_inline]] std::uintptr_t number(std::uint8_t format) {
    // Nearly all are of one byte.
    const bool is_variable = format == uleb128 || format == sleb128;
    if (is_variable && !failed_ && position_ < table_.size() &&
        table_[position_] < (format == uleb128 ? 0x80 : 0x40))
      return table_[position_++];
    if (format == sdata4) return static_cast<std::uintptr_t>(fixed<std::int32_t>());
    return any_number(format);
  }

  std::uintptr_t any_number(std::uint8_t format) {
    switch (format) {
      case pointer:
        return fixed<std::uintptr_t>();
      case uleb128:
      case sleb128:
        return static_cast<std::uintptr_t>(leb128(format == sleb128));
      case udata2:
        return fixed<std::uint16_t>();
      case udata4:
        return fixed<std::uint32_t>();
      case sdata2:
        return static_cast<std::uintptr_t>(fixed<std::int16_t>());
      case sdata4:
        return static_cast<std::uintptr_t>(fixed<std::int32_t>());
      case udata8:
      case sdata8:
        return static_cast<std::uintptr_t>(fixed<std::uint64_t>());
      default:
        require(false);
        return 0;
    }
  }

  // Null stays null, whatever the base.
  std::uintptr_t address(std::uint8_t encoding) {
    const std::uintptr_t here = reinterpret_cast<std::uintptr_t>(table_.data()) + position_;
    const int base = encoding & base_mask;
    require(base == 0 || base == pc_relative);
    const std::uintptr_t value = number(encoding & format_mask);
    return value != 0 && base == pc_relative ? here + value : value;
  }

  // Reads a length, and returns the position that far beyond it.
  std::size_t extent() {
    const std::uint64_t length = leb128(false);
    if (!require(length <= table_.size() - position_)) return 0;
    return position_ + static_cast<std::size_t>(length);
  }

 private:
  std::uint64_t leb128(bool is_signed) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; require(shift < 64); shift += 7) {
      const auto byte = fixed<std::uint8_t>();
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte & 0x80) continue;
      if (is_signed && (byte & 0x40) && shift + 7 < 64) value |= ~std::uint64_t{0} << (shift + 7);
      return value;
    }
    return 0;
  }

  std::span<const std::uint8_t> table_;
  std::size_t position_ = 0;
  bool failed_ = false;
};

struct Header {
  std::uintptr_t pad_base = 0;
  std::uint8_t type_encoding = omitted;
  std::uint8_t call_site_format = uleb128;
  std::size_t actions_start = 0;  // Also where the call sites end.
  std::size_t types_end = 0;
};

struct CallSite {
  std::uintptr_t pad_offset = 0;    // 0: nothing to do in this function.
  std::uintptr_t first_action = 0;  // Counted from 1. 0: the pad is a cleanup.
};

Header read_header(Reader& reader, std::uintptr_t function_start) {
  Header header;
  const auto base_encoding = reader.fixed<std::uint8_t>();
  reader.require(base_encoding == omitted || !(base_encoding & indirect));
  header.pad_base = base_encoding == omitted ? function_start : reader.address(base_encoding);
  header.type_encoding = reader.fixed<std::uint8_t>();
  if (header.type_encoding != omitted) header.types_end = reader.extent();
  // Whatever the table says, ARM's entries are R_ARM_TARGET2: the distance to an entry of the GOT.
  if (BATON_EHABI && header.type_encoding != omitted)
    header.type_encoding = indirect | pc_relative | sdata4;
  header.call_site_format = reader.fixed<std::uint8_t>();
  header.actions_start = reader.extent();
  if (header.type_encoding == omitted) header.types_end = header.actions_start;
  reader.require(header.actions_start <= header.types_end);
  return header;
}

CallSite find_call_site(Reader& reader, const Header& header, std::uintptr_t offset) {
  while (!reader.failed() && reader.position() < header.actions_start) {
    const std::uintptr_t start = reader.number(header.call_site_format);
    const std::uintptr_t length = reader.number(header.call_site_format);
    const CallSite site = {reader.number(header.call_site_format), reader.number(uleb128)};
    if (offset < start) break;  // The sites are sorted.
    if (offset - start < length) return site;
  }
  return {};
}

// 0 for the formats that have no fixed size, and so cannot be indexed.
std::size_t entry_size(std::uint8_t encoding) {
  constexpr std::uint8_t sizes[] = {sizeof(void*), 0, 2, 4, 8, 0, 0, 0};
  return sizes[encoding & 7];  // The fourth bit is the sign.
}

CatchType read_type(Reader& reader, const Header& header, std::uintptr_t index) {
  const std::size_t size = entry_size(header.type_encoding);
  if (!reader.require(size != 0 && index <= (header.types_end - header.actions_start) / size))
    return {};
  reader.seek(header.types_end - index * size);
  const std::uintptr_t address = reader.address(header.type_encoding);
  return {address, address != 0 && (header.type_encoding & indirect)};
}

Landing choose_action(Reader& reader, const Header& header, CallSite site, CatchFilter filter) {
  const std::uintptr_t pad = header.pad_base + site.pad_offset;
  if (site.first_action == 0) return {Landing::Kind::cleanup, pad};

  Landing otherwise;
  std::size_t action = header.actions_start + site.first_action - 1;
  // A chain with more links than its table has bytes is a loop. A lone cleanup needs no types.
  for (std::size_t budget = header.types_end - header.actions_start + 1;
       reader.require(budget != 0 && action >= header.actions_start); budget--) {
    reader.seek(action);
    const std::uintptr_t selector = reader.number(sleb128);
    const std::size_t link_position = reader.position();
    const std::uintptr_t link = reader.number(sleb128);
    if (selector == 0) otherwise = {Landing::Kind::cleanup, pad};
    // A negative selector is a C++ exception specification, which Objective-C does not enforce.
    if (static_cast<std::intptr_t>(selector) > 0) {
      const CatchType type = read_type(reader, header, selector);
      if (!reader.failed() && filter.accepts(type, filter.context))
        return {Landing::Kind::handler, pad, selector, type};
    }
    if (link == 0) break;
    action = link_position + link;
  }
  return otherwise;
}

}  // namespace

// Flattened, so that the reader stays in registers.
[[gnu::flatten]] Landing find_landing(std::span<const std::uint8_t> table,
                                      std::uintptr_t function_start, std::uintptr_t ip,
                                      CatchFilter filter) {
  Reader reader(table);
  const Header header = read_header(reader, function_start);
  const CallSite site = find_call_site(reader, header, ip - function_start);
  const Landing landing = site.pad_offset ? choose_action(reader, header, site, filter) : Landing{};
  return reader.failed() ? Landing{Landing::Kind::malformed} : landing;
}

}  // namespace baton
