#include "tools/workbench/studio/assets.h"

namespace wordkin {
namespace {

constexpr unsigned char kPage[] = {
#embed "page/index.html"
};
constexpr unsigned char kStyle[] = {
#embed "page/studio.css"
};
constexpr unsigned char kDom[] = {
#embed "page/dom.js"
};
constexpr unsigned char kEditor[] = {
#embed "page/editor.js"
};
constexpr unsigned char kLattice[] = {
#embed "page/lattice.js"
};
constexpr unsigned char kStudio[] = {
#embed "page/studio.js"
};
constexpr unsigned char kWord[] = {
#embed "page/word.js"
};
constexpr unsigned char kAce[] = {
#embed "ace/ace.js"
};
constexpr unsigned char kSearch[] = {
#embed "ace/ext-searchbox.js"
};

constexpr Asset kAssets[] = {
    {"/", "text/html", kPage},
    {"/studio.css", "text/css", kStyle},
    {"/dom.js", "text/javascript", kDom},
    {"/editor.js", "text/javascript", kEditor},
    {"/lattice.js", "text/javascript", kLattice},
    {"/studio.js", "text/javascript", kStudio},
    {"/word.js", "text/javascript", kWord},
    {"/ace.js", "text/javascript", kAce},
    {"/ext-searchbox.js", "text/javascript", kSearch},
};

}  // namespace

std::span<const Asset> StudioAssets() { return kAssets; }

}  // namespace wordkin
