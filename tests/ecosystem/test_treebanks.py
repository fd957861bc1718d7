"""Real treebanks, annotated, in the hands of other people's tools."""

import collections
import lzma
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import conllu
import udapi

ROOT = Path(__file__).resolve().parents[2]
CORPORA = ROOT.parent / "shared/data/corpora"
OUR_KEYS = rb"WfParents=[^|\n]+\|WfClass=[a-z]+$"


def annotate(language, data):
    command = [ROOT / "build/bin/wordkin", "annotate", "--lang", language]
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def start_validator(language, path):
    script = "from udtools.cli import main; main()"
    command = [sys.executable, "-c", script, "--lang", language, "--max-err", "0", path]
    with path.with_suffix(".log").open("w") as log:
        return subprocess.Popen(command, stdout=log, stderr=log)


def complaints(process, path):
    process.wait()
    log = path.with_suffix(".log").read_text()
    assert "*** PASSED ***" in log or "*** FAILED ***" in log, log
    return collections.Counter(re.findall(r"^\[Line (\d+).*?\]: \[(.*?)\]", log, re.MULTILINE))


@unittest.skipUnless(CORPORA.exists(), "../shared/data/corpora is not there")
class TreebankTest(unittest.TestCase):
    def test_each_gains_our_keys_and_nothing_else(self):
        for language in "cs", "de", "en", "es", "fr", "nl", "ru":
            with self.subTest(language), tempfile.TemporaryDirectory() as folder:
                self.check(language, Path(folder, "before.conllu"), Path(folder, "after.conllu"))

    def check(self, language, before, after):
        packed = (CORPORA / f"{language}.conllu.xz").read_bytes()
        original, annotated = lzma.decompress(packed), annotate(language, packed)
        before.write_bytes(original)
        after.write_bytes(annotated)
        validators = [(start_validator(language, path), path) for path in (before, after)]

        stripped = re.sub(rb"\|" + OUR_KEYS, b"", annotated, flags=re.MULTILINE)
        self.assertTrue(re.sub(OUR_KEYS, b"_", stripped, flags=re.MULTILINE) == original)
        self.assertTrue(annotate(language, annotated) == annotated)

        tokens = [token for sentence in conllu.parse(annotated.decode()) for token in sentence]
        nouns = [token for token in tokens if token["upos"] == "NOUN"]
        count = sum("WfClass" in (token["misc"] or {}) for token in tokens)
        self.assertGreater(
            sum("WfParents" in (noun["misc"] or {}) for noun in nouns), 0.97 * len(nouns)
        )
        self.assertEqual(
            sum(bool(node.misc["WfClass"]) for node in udapi.Document(str(after)).nodes), count
        )
        self.assertEqual(complaints(*validators[1]), complaints(*validators[0]))
