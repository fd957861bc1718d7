"""Runs the `wordkin` program that came with this package."""

import os
import signal
import sys

from .native import PREFIX


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    os.execv(PREFIX / "bin" / "wordkin", ["wordkin", *sys.argv[1:]])


if __name__ == "__main__":
    main()
