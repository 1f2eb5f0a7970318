// The parser of type encodings, and the comparison of signatures.
#include "types/encoding.h"

#include <gtest/gtest.h>

#include <string>

#include "types/encoding_parser.h"

namespace baton {
namespace {

std::string repeat(const std::string& piece, std::size_t count) {
  std::string text;
  while (count-- != 0) text += piece;
  return text;
}

TEST(ParseType, EndsWhereTheTypeEnds) {
  for (const std::string type : {"i",
                                 "r^v",
                                 "^?",
                                 "Ajd",
                                 "@",
                                 "@\"Text<P>\"",
                                 "@?",
                                 "@?<v@?@\"Text\"@?<i@?>>",
                                 "[2[3i]]",
                                 "{A}",
                                 "{A=}",
                                 "(U=ic)",
                                 "![16,16f]",
                                 "{A=b0I3b3i5}",
                                 " ",
                                 "[2]",
                                 "{A=^}",
                                 R"({A="a"@"b"@"Text""c"^@"d"i"vector""e"@"Text"})",
                                 "{F<void (int)>=^?}",
                                 "(F<int (*)()>=i)",
                                 R"({C<'}', '=', '\'', '"', '\x01'>=i})",
                                 "{N<P{1, 2}>=i}",
                                 "{L<(lambda at it's/a=b.mm:1:2)>=i}"}) {
    const std::string text = type + "{Next=i}";
    EXPECT_STREQ(parse_type(text.c_str()).end, "{Next=i}") << type;
  }
}

TEST(ParseType, RefusesMalformedText) {
  for (const char* text : {"",         "r",        "x",
                           "8",        "}",        "{",
                           "{A",       "{A=i",     "{A=i)",
                           "{A)",      "[i]",      "[2i",
                           "[2ii]",    "@\"Text",  "@?<v",
                           "b3",       "b0f3",     "b0i",
                           "[2b0i1]",  "j",        "!",
                           "![16,3f]", "![16,0f]", "{A=\"a",
                           "{A<'",     "{A<'\\",   "[99999999999999999999999i]"}) {
    const ParsedType parsed = parse_type(text);
    EXPECT_EQ(parsed.end, nullptr) << text;
    EXPECT_NE(parsed.error, nullptr) << text;
    EXPECT_EQ(parsed.layout.size, 0U) << text;
  }
}

TEST(ParseType, ReadsEveryKindOfNestingToAnyDepth) {
  const std::pair<const char*, const char*> kinds[] = {
      {"^", ""}, {"j", ""}, {"[1", "]"}, {"{A=", "}"}, {"(U=", ")"}, {"@?<", ">"}, {"![4,4", "]"}};
  for (const auto& [open, close] : kinds) {
    for (const unsigned depth : {1U, 16U, 17U, 100000U}) {
      const std::string text = repeat(open, depth) + "i" + repeat(close, depth);
      EXPECT_EQ(parse_type(text.c_str()).end, text.c_str() + text.size()) << open;
      if (*close == '\0') continue;
      EXPECT_EQ(parse_type(text.c_str()).layout.size, *open == '@' ? sizeof(void*) : 4) << open;
      EXPECT_NE(parse_type(text.substr(0, text.size() - 1).c_str()).error, nullptr) << open;
    }
  }
}

TEST(ParseType, GivesNoSizeRatherThanAWrongOne) {
  const std::string half = "[" + std::to_string(max_type_size / 2 + 1) + "c]";
  const std::string texts[] = {"{A=cA{B}}",      "{A=c }",          "[2]",
                               R"({A="v""i"i})", "[2" + half + "]", "{A=" + half + half + "}"};
  for (const std::string& text : texts) {
    const ParsedType parsed = parse_type(text.c_str());
    EXPECT_EQ(parsed.error, nullptr) << text;
    EXPECT_FALSE(parsed.layout.known()) << text;
    EXPECT_EQ(parse_type(("^" + text).c_str()).layout.size, sizeof(void*)) << text;
  }
}

using Pair = std::pair<const char*, const char*>;

TEST(SameSignature, IgnoresWhatDoesNotChangeTheCall) {
  for (const auto& [a, b] :
       {Pair{"v16@0:8", "v@:"}, Pair{"v8@+8:-4", "v@:"}, Pair{"Vv@:rn*o^@", "v@:*^@"},
        Pair{"*@:", "^c@:"}, Pair{"^*@:", "^^rC@:"}, Pair{"@\"Text\"@:", "@@:"},
        Pair{"v@:@?<v@?{F<'>'>=i}>i", "v@:@?i"}, Pair{"v@:^{A=i{B=c}}d", "v@:^{A=}d"},
        Pair{"v@:^r(U=ic)", "v@:^(U)"}, Pair{"{A=^{B=i}c}@:", "{A=^{B}c}@:"},
        Pair{"{A=\"x\"i}@:", "{A=i}@:"}, Pair{"v@:[3i]", "v@:[4i]"}, Pair{nullptr, nullptr}}) {
    EXPECT_TRUE(same_signature(a, b) && same_signature(b, a)) << a << " " << b;
  }
}

TEST(SameSignature, TellsDifferentTypesApart) {
  for (const auto& [a, b] :
       {Pair{"i@:", "I@:"}, Pair{"f@:", "d@:"}, Pair{"@@:", "#@:"}, Pair{"@@:", "@?@:"},
        Pair{"v@:", "v@:i"}, Pair{"v@:^v", "v@:^i"}, Pair{"v@:*", "v@:c"},
        Pair{"v@:^{A=i}", "v@:^{B=i}"}, Pair{"v@:^{A=i}i", "v@:^{A}d"},
        Pair{"v@:^{?=i}", "v@:^{?=d}"}, Pair{"{A=i}@:", "{A=d}@:"}, Pair{"{A=i}@:", "(A=i)@:"},
        Pair{"{Ar1=i}@:", "{Ao2=i}@:"}, Pair{"", nullptr}}) {
    EXPECT_FALSE(same_signature(a, b) || same_signature(b, a)) << a << " " << b;
  }
}

TEST(SameSignature, NeedsNoStackForDeepNesting) {
  const std::string deep = repeat("{A=", 300000);
  EXPECT_TRUE(same_signature(("^" + deep).c_str(), "^{A}"));
  EXPECT_FALSE(same_signature((deep + "i").c_str(), (deep + "d").c_str()));
}

TEST(ReturnType, HasAKindAndASize) {
  const struct {
    const char* types;
    ReturnKind kind;
    std::size_t size;
  } cases[] = {{"Vv16@0:8", ReturnKind::other, 0},
               {"^{A=d}@:", ReturnKind::other, sizeof(void*)},
               {"f16@0:8", ReturnKind::floating, sizeof(float)},
               {"rd@:", ReturnKind::floating, sizeof(double)},
               {"D@:", ReturnKind::long_double, sizeof(long double)},
               {"{A=[5i]}16@0:8", ReturnKind::aggregate, 5 * sizeof(int)},
               {"(U=cs)@:", ReturnKind::aggregate, sizeof(short)},
               {"jd@:", ReturnKind::aggregate, 2 * sizeof(double)},
               {"16@0:8", ReturnKind::other, 0},
               {"{A=i", ReturnKind::other, 0},
               {nullptr, ReturnKind::other, 0}};
  for (const auto& expected : cases) {
    EXPECT_EQ(return_kind(expected.types), expected.kind) << expected.types;
    EXPECT_EQ(return_size(expected.types), expected.size) << expected.types;
  }
}

}  // namespace
}  // namespace baton

TEST(PassedAlike, ForgivesWhatChangesNoRegister) {
  for (const auto& [sent, taken] : {std::pair("i@:r*", "i@:r^v"),
                                    {"@@:#", "^v@:@?"},
                                    {"B@:i", "c@:I"},
                                    {"v@:@", "@@:"},
                                    {"{A=dd}@:", "{B={C=d}d}@:"},
                                    {"v@:[4i]", "v@:^i"},
                                    {"v@:{A=^v}", "v@:@"},
                                    {"v@:{A=[2f]}", "v@:{B=ff}"},
                                    {"v@:{A=q}", "v@:{B=ii}"},
                                    {"", "d@:"},
                                    {"d@:", ""}}) {
    EXPECT_TRUE(baton::passed_alike(sent, taken)) << sent << " and " << taken;
  }
}

TEST(PassedAlike, TellsOfAllElse) {
  for (const auto& [sent, taken] : {std::pair("v@:i", "v@:q"),
                                    {"v@:d", "v@:q"},
                                    {"v@:f", "v@:d"},
                                    {"@@:", "v@:"},
                                    {"v@:", "v@:i"},
                                    {"v@:", "{A=qqq}@:"},
                                    {"{A=dq}@:", "{A=qd}@:"},
                                    {"{A=q}@:", "q@:"}}) {
    EXPECT_FALSE(baton::passed_alike(sent, taken)) << sent << " and " << taken;
  }
}

TEST(Fit, KeepsEachValuesKindAndPlace) {
  using baton::Fit;
  const std::tuple<const char*, const char*, Fit> cases[] = {
      {"q@:q", "i@:Q", Fit::direct},  {"C@:i", "q@:B", Fit::direct},
      {"@@:@?", "#@:@", Fit::direct}, {"^v@:*[4i]", "*@::^{A}", Fit::direct},
      {"v@:id", "v@:", Fit::direct},  {"{A=dd}@:", "{B={C=d}d}@:", Fit::direct},
      {"i@:", "B@:", Fit::widened},   {"q@:{A=dddd}f", "s@:{A=dddd}f", Fit::widened},
      {"i@:D", "B@:D", Fit::none},    {"i@:{A=[17q]}", "B@:{A=[17q]}", Fit::none},
      {"@@:", "q@:", Fit::none},      {"v@:@", "v@:^v", Fit::none},
      {"v@:q", "v@:^v", Fit::none},   {"d@:", "f@:", Fit::none},
      {"v@:", "i@:", Fit::none},      {"v@:", "v@:i", Fit::none},
      {"{A=ii}@:", "q@:", Fit::none}, {"v@:{A=ii}", "v@:{B=ff}", Fit::none},
      {"v@:t", "v@:q", Fit::none},    {"i@:{", "I@:{", Fit::none}};
  for (const auto& [sent, taken, fit] : cases)
    EXPECT_EQ(baton::fit_of(sent, taken), fit) << sent << " and " << taken;
}
