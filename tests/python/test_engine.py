"""The Python package, from the build tree."""

import gzip
import lzma
import multiprocessing
import pickle
import subprocess
import sys
import tempfile
import threading
import unittest
import xml.etree.ElementTree as ElementTree
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import wordkin

GERMAN = wordkin.load("de", cache=False)
MANY = [f"Haus{number}boot" for number in range(2000)]


def retrieve_many(_):
    return GERMAN.retrieve(MANY)


def run_program(*arguments, data=b""):
    command = [sys.executable, "-m", "wordkin", *map(str, arguments)]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


class EngineTest(unittest.TestCase):
    def test_retrieves_as_the_program_does(self):
        words = ["Arbeitszeiten", "null", "Bäumchen"]
        rows = run_program("retrieve", "--lang", "de", *words).decode().splitlines()
        for answer, row in zip(GERMAN.retrieve(words), rows, strict=True):
            cells = [answer.word, " ".join(answer.parents), answer.word_class, answer.rule]
            self.assertEqual([*cells, f"{answer.confidence:.3f}"], row.split("\t"))
        answer = GERMAN.retrieve("Arbeitszeiten")
        self.assertEqual(answer.lemma, "Arbeitszeit")
        self.assertEqual(answer.parts[0], wordkin.Part("Arbeit", "noun", 0, 6, "s"))

    def test_a_word_a_batch_and_the_cache_agree(self):
        cached = wordkin.load("de")
        expected = [GERMAN.retrieve(word) for word in ("Haustür", "essbar", "Haustür")]
        for _ in range(2):
            self.assertEqual(cached.retrieve(iter(["Haustür", "essbar", "Haustür"])), expected)
            self.assertEqual(cached.retrieve("essbar"), expected[1])
        self.assertEqual(cached.retrieve("Haustür", top=3)[0], expected[0])
        self.assertEqual([len(each) for each in cached.retrieve(["Haustür", ""], top=3)], [3, 0])

    def test_derives_for_one_slot_or_one_each(self):
        english = wordkin.load("en")
        self.assertEqual(english.derive("corrode", "result").word, "corrosion")
        answers = english.derive(["bake", "kind"], ["AGENT", "NOMINAL"])
        self.assertEqual([answer.word for answer in answers], ["baker", "kindness"])
        self.assertEqual(english.derive(["bake"], "AGENT"), answers[:1])
        self.assertEqual(english.derive("bake", ["AGENT"]), answers[0])
        with self.assertRaisesRegex(ValueError, "unknown slot 'BAKERY'"):
            english.derive(["bake"], "BAKERY")

    def test_a_bad_word_raises_alone_and_is_none_in_a_batch(self):
        cached = wordkin.load("de")
        for word, message in ("a" * 2000, "longer"), ("\ud800", "UTF-8"), (" ", "empty"):
            for _ in range(2):
                with self.assertRaisesRegex(ValueError, message):
                    cached.retrieve(word)
            self.assertEqual(cached.retrieve([word, "Tür"]), [None, GERMAN.retrieve("Tür")])
        with self.assertRaises(TypeError):
            GERMAN.retrieve([1])
        with self.assertRaisesRegex(ValueError, "the languages are cs, de"):
            wordkin.load("xx")
        with self.assertRaisesRegex(FileNotFoundError, "absent"):
            wordkin.load("de", known="absent")

    def test_none_and_nan_in_a_batch_give_none(self):
        words = [None, "Tür", float("nan")]
        for answers in (
            GERMAN.retrieve(words),
            GERMAN.derive(words, "DIMINUTIVE"),
            GERMAN.annotate(words),
        ):
            self.assertEqual([each is None for each in answers], [True, False, True])

    def test_paradigms_and_trees(self):
        english = wordkin.load("en")
        cells = {cell.slot: cell for cell in english.paradigm("employ")}
        self.assertEqual(
            (cells["AGENT"].status, cells["AGENT"].answer.word), ("attested", "employer")
        )
        self.assertIn(("gap", None), [cell[1:] for cell in cells.values()])
        tree = english.tree(["unhappiness"])[0]
        self.assertEqual((tree.parents[0].word, tree.roots), ("unhappy", ["happy"]))
        self.assertIn("└─ happy", str(tree))
        self.assertIn("unhappy", "".join(ElementTree.fromstring(tree._repr_svg_()).itertext()))
        self.assertEqual(pickle.loads(pickle.dumps(tree)), tree)

    def test_annotates_tokens(self):
        answers = GERMAN.annotate(
            ["die", "Stadtparks", None], ["der", "Park", None], ["DET", "NOUN", None]
        )
        self.assertEqual(
            [each and each.parents for each in answers], [None, ("Stadt", "Park"), None]
        )

    def test_survives_pickle_with_its_options(self):
        with tempfile.TemporaryDirectory() as folder:
            known = Path(folder, "known.tsv")
            known.write_text("Goldberg\tGold Berg\n")
            engine = pickle.loads(pickle.dumps(wordkin.load("de", known=known)))
        answer = engine.retrieve("Goldberg")
        self.assertEqual(answer.parents, ("Gold", "Berg"))
        self.assertEqual(pickle.loads(pickle.dumps(answer)), answer)

    def test_sixteen_threads_and_forks_among_them_agree(self):
        expected = GERMAN.retrieve(MANY)
        with ThreadPoolExecutor(16) as threads:
            results = threads.map(retrieve_many, range(16))
            with multiprocessing.get_context("fork").Pool(3) as children:
                forked = children.map_async(retrieve_many, range(3)).get(timeout=60)
            self.assertTrue(all(each == expected for each in [*results, *forked]))

    def test_releases_the_gil(self):
        # With this interval, only a thread that gives the GIL up lets the other one run.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        events, go = [], threading.Event()
        other = threading.Thread(target=lambda: (go.wait(), events.append("other")))
        other.start()
        go.set()
        GERMAN.retrieve(MANY * 5)
        events.append("batch")
        other.join()
        self.assertEqual(events, ["other", "batch"])

    def test_the_program_shares_compressed_files_with_other_libraries(self):
        line = "1\tHaustür\t_\tNOUN\t_\t_\t0\troot\t_\t_\n".encode()
        with tempfile.TemporaryDirectory() as folder:
            for library, name in (gzip, "a.gz"), (lzma, "a.xz"):
                path = Path(folder, name)
                run_program("annotate", "--lang", "de", "-o", path, data=library.compress(line))
                self.assertIn("WfParents=Haus,Tür".encode(), library.decompress(path.read_bytes()))
