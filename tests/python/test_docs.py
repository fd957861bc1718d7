"""Runs the examples of the README and of docs/, each page in an empty folder.

In a `console` block, the lines after a `$ command` are what a terminal shows, and `...` stands for
anything. A `rules` block must pass `grammar test`, and a `python` block must run. A comment right
above a block is a command that does what the text asks of the reader; its input is the block.
"""

import os
import pty
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from wordkin.native import PREFIX

ROOT = Path(__file__).parents[2]
SWEDISH = ROOT.parent / "shared" / "data" / "new-languages" / "sv"
BLOCK = re.compile(r"(?:<!-- ([^\n]*) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)


class DocsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in "data", "grammars":
            (self.folder / name).symlink_to(ROOT / name)
        (self.folder / "run").symlink_to(PREFIX / "bin" / "wordkin")
        path = f"{PREFIX / 'bin'}:{os.environ['PATH']}"
        self.options = {"cwd": self.folder, "env": os.environ | {"PATH": path}}

    def on_a_terminal(self, command):
        ours, theirs = pty.openpty()
        streams = {"stdin": subprocess.DEVNULL, "stdout": theirs, "stderr": theirs}
        shown = b""
        with subprocess.Popen(["bash", "-c", command], **streams, **self.options):
            os.close(theirs)
            with open(ours, "rb", buffering=0) as terminal, self.assertRaises(OSError):
                while True:  # Until the other side is closed.
                    shown += terminal.read(4096)
        return shown.decode().replace("\r\n", "\n")

    def run_page(self, page):
        """Returns the number of examples."""
        blocks = BLOCK.findall(page.read_text("utf-8"))
        for action, kind, text in blocks:
            if kind == "rules":
                action = "cat >example.rules && wordkin grammar test example.rules >/dev/null"
            if kind == "python" and not re.search("spacy|spark", text):
                action = f"'{sys.executable}' -B - >/dev/null"
            if action:
                subprocess.run(
                    ["bash", "-c", action], input=text.encode(), check=True, **self.options
                )
            for step in (
                re.split(r"^\$ ", text, flags=re.MULTILINE)[1:] if kind == "console" else []
            ):
                command, _, expected = step.partition("\n")
                pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", expected.strip())))
                shown = self.on_a_terminal(command).strip()
                self.assertRegex(shown, re.compile(rf"\A{pattern}\Z", re.DOTALL), command)
        return len(blocks)

    def test_the_manual(self):
        examples = 0
        for page in *ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"):
            if page.name != "tutorial.md":
                with self.subTest(page.name):
                    examples += self.run_page(page)
        self.assertGreater(examples, 5)

    @unittest.skipUnless(SWEDISH.exists(), "../shared/data is not there")
    def test_the_tutorial(self):
        shutil.copy(SWEDISH / "train.tsv", self.folder / "pairs.tsv")
        shutil.copy(SWEDISH / "test.tsv", self.folder / "test.tsv")
        self.assertGreater(self.run_page(ROOT / "docs" / "tutorial.md"), 5)

    def test_links_lead_somewhere(self):
        for page in *ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"):
            for file, part in re.findall(
                r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
            ):
                target = page.parent / (file or page.name)
                self.assertTrue(target.exists(), f"{page.name}: {file}")
                headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.M) if part else []
                anchors = [
                    re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
                ]
                self.assertTrue(not part or part in anchors, f"{page.name}: {file}#{part}")
