"""The Python package beside PyTorch and inside spaCy."""

import subprocess
import sys
import unittest

import spacy
import wordkin.spacy  # noqa: F401 (an installed package registers its component by itself)
from spacy.tokens import Doc


class LibrariesTest(unittest.TestCase):
    def test_imports_before_and_after_pytorch(self):
        work = "print(torch.ones(2).sum().item(), *wordkin.load('de').retrieve('Haustür').parents)"
        for modules in "torch, wordkin", "wordkin, torch":
            command = [sys.executable, "-c", f"import {modules}; {work}"]
            self.assertEqual(subprocess.check_output(command, text=True), "2.0 Haus Tür\n")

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
