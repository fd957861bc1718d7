// The files of the studio's page, which are part of the program.
#pragma once

#include <span>
#include <string_view>

namespace wordkin {

struct Asset {
  std::string_view path;
  std::string_view type;
  std::span<const unsigned char> bytes;
};

std::span<const Asset> StudioAssets();

}  // namespace wordkin
