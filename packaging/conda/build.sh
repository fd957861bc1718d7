#!/usr/bin/env bash
set -euo pipefail

# The word lists and the editor, which conda-forge lacks. They are needed only while building.
sed -n 's/^      - //p' environment.yml >word-lists.txt
env -u PIP_NO_INDEX "$BUILD_PREFIX/bin/python" -m pip install --no-deps --requirement word-lists.txt

cmake -S . -B out -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$PREFIX" \
  -DCMAKE_PREFIX_PATH="$PREFIX" -DPython_EXECUTABLE="$PYTHON" -DBUILD_TESTING=OFF \
  -DWORDKIN_DATA_PYTHON="$BUILD_PREFIX/bin/python" -DWORDKIN_SITE_PACKAGES="$SP_DIR"
cmake --build out --parallel "$CPU_COUNT"
cmake --install out
