// The parsers behind the debugging modes: switches, and the symbols of methods.
#include <gtest/gtest.h>

#include <string>

#include "diagnostics/frames.h"
#include "support/options.h"

namespace baton {
namespace {

TEST(Switch, ReadsWhatPeopleType) {
  for (const char* text :
       {"YES", "yes", "Yes", "y", "1", "true", "TRUE", "on", " yes\t", "1\r\n"}) {
    EXPECT_EQ(parse_switch(text), true) << text;
  }
  for (const char* text : {"NO", "no", "n", "0", "false", "Off", "", "   ", " no "}) {
    EXPECT_EQ(parse_switch(text), false) << text;
  }
}

TEST(Switch, RefusesAnythingElse) {
  for (const char* text : {"2", "-1", "10", "ye", "yess", "y es", "yes no", "\"YES\"", "\xd9"}) {
    EXPECT_EQ(parse_switch(text), std::nullopt) << text;
  }
}

std::string demangled(std::string_view symbol) {
  char text[64];
  return demangle_method(symbol, text) ? text : "no method";
}

TEST(MethodSymbol, IsSpeltAsInSource) {
  EXPECT_EQ(demangled("_i_Widget__size"), "-[Widget size]");
  EXPECT_EQ(demangled("_c_Widget__withWidth_height_"), "+[Widget withWidth:height:]");
  EXPECT_EQ(demangled("_i_Widget_Drawing_drawIn_"), "-[Widget(Drawing) drawIn:]");
  EXPECT_EQ(demangled("_i__Private___set_"), "-[_Private _set:]");
  EXPECT_EQ(demangled("_i_Widget__.cxx_destruct"), "-[Widget .cxx_destruct]");
}

TEST(MethodSymbol, OtherSymbolsAreLeftAlone) {
  for (const char* symbol : {"", "main", "_i_", "_i____", "_i_Widget", "_i_Widget_", "_c_A__"}) {
    EXPECT_EQ(demangled(symbol), "no method") << symbol;
  }
}

TEST(MethodSymbol, ALongOneIsCutShort) {
  EXPECT_EQ(demangled("_i_A__" + std::string(5000, 'x') + "_"), "-[A " + std::string(59, 'x'));
}

}  // namespace
}  // namespace baton
