"""Loads the compiled module, and finds what was installed with it."""

import ctypes
import os
import sys
from pathlib import Path

__all__ = ["PREFIX", "native"]

# Holds bin/ and share/. Where that is outside the package, a file of this name has the way there.
PREFIX = Path(__file__).absolute().parent / "prefix"
if PREFIX.is_file():
    PREFIX = (PREFIX.parent / PREFIX.read_text()).resolve()

# The module brings its own C++ libraries, and should not bind to those of PyTorch or Arrow. But
# RTLD_DEEPBIND would also pass over a preloaded allocator, whose memory the C library then frees.
_mallocs = {
    ctypes.cast(ctypes.CDLL(name).malloc, ctypes.c_void_p).value for name in (None, "libc.so.6")
}
_flags = sys.getdlopenflags()
sys.setdlopenflags(os.RTLD_NOW | os.RTLD_LOCAL | (os.RTLD_DEEPBIND if len(_mallocs) == 1 else 0))
try:
    from . import _native as native
finally:
    sys.setdlopenflags(_flags)
