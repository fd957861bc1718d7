"""Starts `wordkin studio` on a small pack of its own."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from wordkin.native import PREFIX

RULES = """letters a b c d e f g h i j k l m n o p q r s t u v w x y z
slots AGENT
class Vowel = a e i o u
spelling silent-e: e -> 0 / _ + Vowel

rule er: any -> any, AGENT
  form STEM +er
  spell silent-e
  yes bake -> baker
"""
WORDS = "bake 90\nbaker 50\ncorn 90\ncorner 80\nkind 90\nkindness 30\n<img/src=x> 5\n"


class StudioCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "words.txt").write_text(WORDS)
        program = PREFIX / "bin" / "wordkin"
        command = [program, "new", "xx", "--words", "words.txt"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        self.grammar = self.folder / "xx" / "xx.rules"
        self.grammar.write_text(RULES)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        server = subprocess.Popen([program, "studio", "xx"], cwd=self.folder, **pipes)
        self.addCleanup(server.communicate)
        self.addCleanup(server.kill)
        self.address = server.stdout.readline().strip()
