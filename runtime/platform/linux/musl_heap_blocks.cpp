// The headers of musl's malloc, from version 1.2.1. A block lies in a slot of a group, and the
// group and its record, which is kept apart, point at each other.
#include <algorithm>
#include <cstring>

#include "platform/posix/services.h"

namespace baton::os {
namespace {

// Slots are measured in these, and a group's first slot follows a header of one.
constexpr std::uintptr_t unit = 16;
constexpr std::uint16_t units_in_slot[] = {
    1,   2,   3,   4,    5,    6,    7,    8,    9,    10,   12,   15,   18,   20,   25,   31,
    36,  42,  50,  63,   72,   84,   102,  127,  146,  170,  204,  255,  292,  340,  409,  511,
    584, 682, 818, 1023, 1169, 1364, 1637, 2047, 2340, 2730, 3276, 4095, 4680, 5460, 6552, 8191};

struct GroupRecord {
  std::uintptr_t links[2];
  std::uintptr_t group;
  std::uint32_t available_slots;
  std::uint32_t freed_slots;
  std::uintptr_t last_slot : 5;
  std::uintptr_t is_freeable : 1;
  std::uintptr_t size_class : 6;
  std::uintptr_t mapped_pages : 8 * sizeof(std::uintptr_t) - 12;
};

// The eight bytes before a block. A slot ends with the last four of the next one's.
struct BlockHeader {
  std::uint32_t long_offset;
  std::uint8_t has_long_offset;
  std::uint8_t slot_and_slack;
  std::uint16_t offset;  // In units, from the first slot.
};
constexpr std::uintptr_t header_overlap = 4;

// Zeros for what is not mapped.
template <typename Value>
Value read_value(MemoryView& memory, std::uintptr_t address) {
  unsigned char bytes[sizeof(Value)] = {};
  for (unsigned char& byte : bytes) {
    const auto word = std::as_bytes(memory.words_from(address & -sizeof address));
    if (!word.empty()) byte = static_cast<unsigned char>(word[address % sizeof address]);
    ++address;
  }
  Value value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

std::uintptr_t slot_size(const GroupRecord& record) {
  if (record.last_slot == 0 && record.mapped_pages != 0)
    return std::uintptr_t{record.mapped_pages} * 4096 - unit;
  return record.size_class < std::size(units_in_slot) ? unit * units_in_slot[record.size_class] : 0;
}

}  // namespace

std::size_t read_heap_block_size(MemoryView& memory, std::uintptr_t address) {
  if (address % unit != 0) return 0;
  const auto header = read_value<BlockHeader>(memory, address - sizeof(BlockHeader));
  const std::uintptr_t group =
      address - unit - unit * (header.has_long_offset ? header.long_offset : header.offset);
  const auto record_address = read_value<std::uintptr_t>(memory, group);
  if (record_address < MemoryView::page_size) return 0;
  const auto record = read_value<GroupRecord>(memory, record_address);
  const unsigned slot = header.slot_and_slack % 32U;
  if (record.group != group || slot > record.last_slot ||
      ((record.available_slots | record.freed_slots) >> slot & 1))
    return 0;

  const std::uintptr_t start = group + unit + slot * slot_size(record);
  if (!AddressRange{start, start + slot_size(record)}.contains(address)) return 0;
  // The slack is what the block leaves of its slot. Higher values mark a smaller group, or a freed
  // block.
  constexpr std::uintptr_t slack_is_at_end = 5;
  const std::uintptr_t end = start + slot_size(record) - header_overlap;
  std::uintptr_t slack = header.slot_and_slack / 32U;
  if (slack > slack_is_at_end) return 0;
  if (slack == slack_is_at_end) slack = read_value<std::uint32_t>(memory, end - 4);
  return end - address - std::min(slack, end - address);
}

void wipe_freed_memory() {}

}  // namespace baton::os
