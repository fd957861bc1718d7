"""Runs the program in an empty folder, under caps on memory and time."""

import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

from wordkin.native import PREFIX

PROGRAM = PREFIX / "bin" / "wordkin"
ROOT = Path(__file__).parents[2]
GERMAN = ["--lang", "de"]


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


class ProgramCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.errors = ""

    def run_command(self, command, text, status):
        """Returns the output, or after a failure the errors."""
        options = {"cwd": self.folder, "capture_output": True, "preexec_fn": cap}
        run = subprocess.run(command, input=text.encode(), **options)
        self.assertEqual(run.returncode, status, run.stderr[:500])
        self.errors = run.stderr.decode()
        return self.errors if status else run.stdout.decode()

    def run_program(self, *arguments, text="", status=0):
        return self.run_command([PROGRAM, *arguments], text, status)

    def shell(self, script, status=0):
        script = f"PATH='{PROGRAM.parent}':$PATH; set -o pipefail; {script}"
        return self.run_command(["bash", "-c", script], "", status)

    def write(self, name, text, encoding="utf-8"):
        (self.folder / name).write_bytes(text.encode(encoding))
        return name

    def read(self, name):
        return (self.folder / name).read_bytes().decode()
