"""Loads the compiled module, and finds what was installed with it."""

import os
import sys
from pathlib import Path

__all__ = ["PREFIX", "native"]

# Holds bin/ and share/. Where that is outside the package, a file of this name has the way there.
PREFIX = Path(__file__).absolute().parent / "prefix"
if PREFIX.is_file():
    PREFIX = (PREFIX.parent / PREFIX.read_text()).resolve()

# The module brings its own C++ libraries, and must not bind to those of PyTorch or Arrow.
_flags = sys.getdlopenflags()
sys.setdlopenflags(os.RTLD_NOW | os.RTLD_LOCAL | os.RTLD_DEEPBIND)
try:
    from . import _native as native
finally:
    sys.setdlopenflags(_flags)
