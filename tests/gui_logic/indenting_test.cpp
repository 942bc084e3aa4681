// The editor's indenting.
#include "app/gui/lab/indenting.h"

#include <gtest/gtest.h>

namespace juliascope::test {
namespace {

// The bar in the text is the cursor.
std::string after_typing(std::string text, std::string_view keys) {
    std::size_t cursor = text.find('|');
    text.erase(cursor, 1);
    for (const char key : keys) {
        text.insert(cursor++, 1, key);
        const Indenting change = indenting_after_key(text, cursor);
        cursor -= change.erased;
        text.replace(cursor, change.erased, change.before_cursor + change.after_cursor);
        cursor += change.before_cursor.size();
    }
    return text.insert(cursor, "|");
}

TEST(Indenting, CodeThatIsTypedWithNoSpacesComesOutIndented) {
    EXPECT_EQ(after_typing("|", "f() {\nif (a) {  // }\nb;\nc = {1};\n}\n}\n"),
              "f() {\n    if (a) {  // }\n        b;\n        c = {1};\n    }\n}\n|");
    EXPECT_EQ(after_typing("f(int a,\n  int b) {|", "\n}"), "f(int a,\n  int b) {\n}|");
    EXPECT_EQ(after_typing("  f {|}", "\n"), "  f {\n      |\n  }");
    EXPECT_EQ(after_typing("  // {|", "\n}"), "  // {\n  }|");
}

TEST(Indenting, TabGivesSpacesUnlessTheFileHasTabs) {
    EXPECT_EQ(after_typing("a\n|", "\tb\t"), "a\n    b   |");
    EXPECT_EQ(after_typing("f {|\n\ta;", "\n\t"), "f {\n\t\t|\n\ta;");
}

}  // namespace
}  // namespace juliascope::test
