"""The Python package beside PyTorch and inside spaCy."""

import os
import pickle
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import pandas
import spacy
import wordkin.spacy  # noqa: F401 (an installed package registers its component by itself)
from spacy.tokens import Doc


class LibrariesTest(unittest.TestCase):
    def test_imports_before_and_after_pytorch(self):
        work = "print(torch.ones(2).sum().item(), *wordkin.load('de').retrieve('Haustür').parents)"
        for modules in "torch, wordkin", "wordkin, torch":
            command = [sys.executable, "-c", f"import {modules}; {work}"]
            self.assertEqual(subprocess.check_output(command, text=True), "2.0 Haus Tür\n")

    def test_imports_under_a_preloaded_allocator(self):
        work = "print(*wordkin.load('de').retrieve(['Haustür'] * 9999, top=3)[-1][0].parents)"
        jemalloc = Path(sys.prefix) / "lib" / "libjemalloc.so.2"
        self.assertTrue(jemalloc.exists())
        environment = os.environ | {"LD_PRELOAD": str(jemalloc)}
        command = [sys.executable, "-c", f"import wordkin; {work}"]
        self.assertEqual(subprocess.check_output(command, text=True, env=environment), "Haus Tür\n")

    def test_the_empty_cells_of_pandas_give_none(self):
        for kind in object, "string", "category":
            column = pandas.Series(["Haustür", None, float("nan")], dtype=kind)
            answers = wordkin.load("de").retrieve(column)
            self.assertEqual(
                [each and each.parents for each in answers], [("Haus", "Tür"), None, None]
            )

    def test_a_saved_pipeline_holds_its_known_words(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        known = folder / "known.tsv"
        known.write_text("Kartoffel\tKarte Ofen\n")
        nlp = spacy.blank("de")
        nlp.add_pipe("wordkin", config={"known": str(known)})
        nlp.to_disk(folder / "saved")
        pickled = pickle.dumps(nlp)
        known.unlink()
        for copy in spacy.load(folder / "saved"), pickle.loads(pickled):
            for processes in 1, 2:
                doc = next(copy.pipe(["Kartoffel"], n_process=processes))
                self.assertEqual(doc[0]._.parents, ["Karte", "Ofen"])

    def test_the_component_sets_parents_in_any_number_of_processes(self):
        nlp = spacy.blank("de")
        nlp.add_pipe("wordkin")
        for processes in 1, 2:
            for doc in nlp.pipe(["Die Haustüren."] * 4, n_process=processes, batch_size=1):
                found = [(token._.parents, token._.word_class) for token in doc]
                self.assertEqual(found, [(None, None), (["Haus", "Tür"], "compound"), (None, None)])

    def test_the_component_uses_lemmas_and_tags(self):
        nlp = spacy.blank("xx")
        component = nlp.add_pipe("wordkin", config={"language": "en"})
        doc = Doc(nlp.vocab, ["Baker", "bakers"], lemmas=["Baker", "baker"], pos=["PROPN", "NOUN"])
        self.assertEqual([token._.parents for token in component(doc)], [None, ["bake"]])
