// Splitting and joining property attribute strings.
#include "types/property_attributes.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>
#include <vector>

namespace baton {
namespace {

std::string take(char* text) {
  std::string copy = text == nullptr ? "(null)" : text;
  std::free(text);
  return copy;
}

// Each attribute as "name=value;".
std::string split(const char* text) {
  unsigned count = 99;
  objc_property_attribute_t* list = split_property_attributes(text, &count);
  std::string shown;
  for (unsigned i = 0; i < count; ++i)
    shown += std::string(list[i].name) + "=" + list[i].value + ";";
  EXPECT_TRUE(count == 0 ? list == nullptr : list[count].name == nullptr);
  std::free(list);
  return shown;
}

std::string join(const std::vector<objc_property_attribute_t>& list) {
  return take(join_property_attributes(list.data(), static_cast<unsigned>(list.size())));
}

TEST(PropertyAttributes, SplitAtCommas) {
  EXPECT_EQ(split("Ti,N,Gget,Sset:,V_x"), "T=i;N=;G=get;S=set:;V=_x;");
  EXPECT_EQ(split("T,V_vector"), "T=;V=_vector;");
  EXPECT_EQ(split(",,N,"), "N=;");
  EXPECT_EQ(split(""), "");
  EXPECT_EQ(split(nullptr), "");
}

TEST(PropertyAttributes, KeepCommasThatBelongToTheType) {
  for (const std::string type : {"@\"Text<A,B>\"", "{Map<int, Pair<int, int>>={Tree<a, b>=i}}",
                                 "^{C<'\"', '}', ','>=}", "(U<a, b>=i)", "![16,16f]"}) {
    EXPECT_EQ(split(("T" + type + ",N").c_str()), "T=" + type + ";N=;");
  }
  EXPECT_EQ(split("T{Open=i,N"), "T={Open=i,N;");
}

TEST(PropertyAttributes, AreFoundByWholeName) {
  const char* text = "T{Map<a,R>=i},N,V_x";
  EXPECT_EQ(take(copy_property_attribute(text, "V")), "_x");
  EXPECT_EQ(take(copy_property_attribute(text, "N")), "");
  for (const char* absent : {"R", "V_", "", static_cast<const char*>(nullptr)}) {
    EXPECT_EQ(take(copy_property_attribute(text, absent)), "(null)") << absent;
  }
}

TEST(PropertyAttributes, JoinAsTheyAreGiven) {
  EXPECT_EQ(join({{"V", "_x"}, {"P", ""}, {"N", ""}, {"T", "@"}}), "V_x,P,N,T@");
  EXPECT_EQ(join({{"V", "first"}, {"V", "second"}, {"", "y"}, {nullptr, "x"}, {"N", nullptr}}),
            "Vfirst,Vsecond,N");
  EXPECT_EQ(join({{"Type", "i"}, {"N", ""}}), "\"Type\"i,N");
  EXPECT_EQ(split("\"Type\"i,N"), "Type=i;N=;");
  EXPECT_EQ(take(join_property_attributes(nullptr, 3)), "");
}

}  // namespace
}  // namespace baton
