"""Exported grammars in foma, HFST and Pynini, and their transducers in a pack."""

import subprocess
import tempfile
import unittest
from pathlib import Path

import pynini
from wordkin.native import PREFIX

ROOT = Path(__file__).parents[2]
WORDS = {
    "de": "bäumchen arbeitsamt unklarheit gesinge e-mail łódźer",
    "en": "baker thief happiness corrosion doghouse łódźish",
    "ru": "учитель пароход домик безлесный",
}


class ToolkitsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def shell(self, script, words=""):
        path = f"PATH='{PREFIX}/bin':$PATH; set -e; "
        options = {"cwd": self.folder, "input": words.replace(" ", "\n") + "\n", "text": True}
        return subprocess.check_output(["bash", "-c", path + script], **options)

    def answers(self, script, words):
        """The lightest weight of each pair, where there are weights."""
        rows = [line.split("\t") + ["0"] for line in self.shell(script, words).splitlines() if line]
        rows.sort(key=lambda row: -float(row[2]))
        return {(row[0], row[1]): round(float(row[2]), 3) for row in rows if "+?" not in row[1]}

    def test_an_export_gives_the_packs_own_answers(self):
        for language, words in WORDS.items():
            with self.subTest(language):
                pack = PREFIX / "packs" / f"{language}.pack"
                ours = self.answers(f"wordkin lookup --format hfst '{pack}'", words)
                self.assertGreater(len(ours), 20)
                rules = ROOT / "grammars" / language
                export = (
                    f"wordkin grammar export '{rules}/{language}.rules' '{rules}/induced.rules'"
                )
                for format in "foma", "hfst", "openfst", "far":
                    self.shell(f"{export} --format {format} -o g.{format}")
                foma = "foma -q -e 'read att g.foma' -e 'save stack f' -s >&2; flookup -i f"
                self.assertEqual(set(self.answers(foma, words)), set(ours))
                hfst = "hfst-txt2fst g.hfst | hfst-fst2fst -w -o h; hfst-lookup -q h"
                self.assertEqual(self.answers(hfst, words), ours)
                archive = pynini.Far(str(self.folder / "g.far"))
                machine = pynini.Fst.read(str(self.folder / "g.openfst"))
                self.assertTrue(pynini.equal(archive["retrieve"], machine))
                for word in (word for word in words.split() if "ł" not in word):
                    paths = (pynini.accep(word, token_type="utf8") @ machine).paths("utf8", "utf8")
                    rows = sorted(((float(cost), text) for _, text, cost in paths.items()))
                    theirs = {(word, text): round(cost, 3) for cost, text in reversed(rows)}
                    self.assertEqual(theirs, {key: ours[key] for key in ours if key[0] == word})

    def test_a_slot_derives_in_pynini(self):
        self.shell(f"wordkin grammar export '{ROOT}/grammars/en/en.rules' --format far -o g.far")
        agent = pynini.Far(str(self.folder / "g.far"))["AGENT"]
        self.assertIn("baker[er]", list(("bake" @ agent).paths().ostrings()))

    def check_pack(self, file):
        script = f"rm -rf x; wordkin new x 2>&1; wordkin grammar import {file} --pack x"
        self.shell(script)
        found = self.shell("wordkin retrieve --pack x | cut -f2", "baker unbake unbaker bakehouse")
        self.assertEqual(found.splitlines(), ["bake", "bake", "unbaker", "bake house"], file)

    def test_lexc_and_replace_rules_serve_as_a_packs_fst(self):
        (self.folder / "g.lexc").write_text(
            "Multichar_Symbols +Agent +Un @P.UN.on@ @R.UN@ @D.UN@\n"
            "LEXICON Root\n@P.UN.on@:@P.UN.on@un Verb ;\nVerb ;\nLEXICON Verb\nbake End ;\n"
            "LEXICON End\n@D.UN@+Agent:@D.UN@^er # ;\n@R.UN@+Un:@R.UN@ # ;\n%#house:house # ;\n"
        )
        (self.folder / "g.script").write_text(
            "set flag-is-epsilon ON\nread lexc g.lexc\ndefine Words;\n"
            'regex Words .o. [e -> 0 || _ "^"] .o. ["^" -> 0];\nwrite att g.att\n'
        )
        self.shell("foma -q -f g.script")
        self.check_pack("g.att")
        self.shell("hfst-txt2fst g.att | hfst-invert | hfst-minimize | hfst-fst2txt >h.att")
        self.check_pack("h.att")

    def test_pynini_serves_as_a_packs_fst(self):
        pairs = [("baker", r"bake\[er\]"), ("unbake", "bake"), ("bakehouse", "bake#house")]
        machine = pynini.string_map(pairs).optimize()
        machine.write(str(self.folder / "g.fst"))
        with pynini.Far(str(self.folder / "g.far"), "w") as archive:
            archive["ANALYSER"] = machine
        self.check_pack("g.fst")
        self.check_pack("g.far")
