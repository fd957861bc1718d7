#include "corpus/byte_search.h"

#include "absl/strings/str_split.h"
#include "tests/support.h"

namespace wordkin {
namespace {

TEST(ByteSearch, FindsWhatPlainLoopsFind) {
  std::mt19937 random(1);
  std::vector<std::string_view> fields;
  for (int size = 0; size < 2000; ++size) {
    std::string text = ToUtf8(RandomWord(random, U"\t\tab ~ж", size % 150, size % 150));
    SplitAtTabs(text, fields);
    EXPECT_EQ(fields, std::vector<std::string_view>(absl::StrSplit(text, '\t')));
    std::ranges::replace(text, '\t', '!');
    EXPECT_FALSE(NeedsJsonEscape(text));
    text.insert(random() % (text.size() + 1), 1, std::array{'"', '\\', '\0', '\x1F'}[size % 4]);
    EXPECT_TRUE(NeedsJsonEscape(text));
  }
}

}  // namespace
}  // namespace wordkin
