"""Known words and word lists are understood, or refused with their line."""

import json

from program_support import GERMAN, ProgramCase


class KnownWordsTest(ProgramCase):
    def answer(self, known, word="Rosenthal", status=0):
        name = self.write("known", known)
        output = self.run_program("retrieve", *GERMAN, "--known", name, word, status=status)
        return output if status else output.split("\t")[1]

    def test_the_fix_that_was_meant(self):
        for known in (
            "Rosenthal,Rose Tal\nZaun,Zaun,seen; fine\n",
            "Rosenthal\tRose+Tal\n",
            "Rosenthal\tRose#Tal\n",
            "word,parents\nRosenthal,\"['Rose', 'Tal']\"\n",
            "Rosenthal\tRose Tal\trose-valley\n",
            "Rosenthal\tRose Tal\t12\n",
            "word\tparents\tpos\nRosenthal\tRose Tal\tNOUN\n",
            "count;verdict;Parents;Word\n3;right;Rose Tal;Rosenthal\n",
        ):
            self.assertEqual(self.answer(known), "Rose Tal", known)

    def test_a_count_a_tag_or_a_placeholder_is_no_parent(self):
        for cell in "NA", "-", "#N/A", "noun":
            self.assertEqual(self.answer(f"Gartenzaun\t{cell}\n", "Gartenzaun"), "Garten Zaun")
        self.assertEqual(self.answer("Wombat\t120\nGartenzaun\t33\n", "Gartenzaun"), "Garten Zaun")

    def test_a_row_marked_wrong_forbids_its_split(self):
        for header in "word\tparents\tverdict\n", "":
            known = header + "Gartenzaun\tGarten Zaun\twrong\n"
            self.assertNotEqual(self.answer(known, "Gartenzaun"), "Garten Zaun")

        known = "Gartenzaun\tGarten Zaun\tcompound\tcompound\t0.9\twrong\n"
        self.assertNotEqual(self.answer(known, "Gartenzaun"), "Garten Zaun")

    def test_a_parent_may_be_spelt_like_a_label(self):
        self.assertEqual(self.answer("benennen\tName\n", "benennen"), "Name")
        self.assertEqual(self.answer("naming\tname\n", "naming"), "name")
        self.assertEqual(self.answer("a\ta\ngrandparents\tparents\n", "grandparents"), "parents")

    def test_gold_takes_the_same_cells(self):
        gold = self.write("gold", "word\tparents\nGartenzaun\tGarten+Zaun\n")
        self.assertEqual(
            json.loads(self.run_program("eval", *GERMAN, "--format=json", gold))["accuracy"], 1
        )
        self.write("gold", "word\tparents\nGartenzaun\tNA\n")
        self.assertIn("gold:2: ", self.run_program("eval", *GERMAN, gold, status=1))

    def test_what_is_unclear_is_named(self):
        for known, cause in (
            ("word\tparent\nRosenthal\tRose Tal\n", "did you mean 'parents'"),
            ("word\tparents\tverdikt\nRosenthal\tRose Tal\twrong\n", "did you mean 'verdict'"),
            ("Wort\tEltern\nRosenthal\tRose Tal\n", "may be a header"),
            ("Rosenthal Rose Tal\n", "put a tab"),
            ("Gartenzaun\tGarten\tZaun\n", "'Zaun' looks like a parent"),
            ("Tierärzte\tTier\tArzt\n", "'Arzt' looks like a parent"),
            ("Rosenthal\tRose Tal\tno\n", "verdict"),
            ("Rosenthal\tNN\n", "other columns"),
            ("12\tRosenthal\n", "other columns"),
            ("  12 Rosenthal\n", "put a tab"),
            ("Rosenthal\t-3.2\n", "no parent"),
            ("word\tparents\nRosenthal Rose Tal\n", "put a tab"),
            ("word;parents;\nRosenthal;Rose;Tal\n", "does not name"),
        ):
            self.assertRegex(self.answer(known, status=1), f"known:[12]: .*{cause}")

    def test_an_ignored_column_is_mentioned(self):
        self.assertEqual(self.answer("word\tparents\tby\nRosenthal\tRose Tal\tme\n"), "Rose Tal")
        self.assertIn("known:1: the column 'by' is ignored", self.errors)

    def test_a_pipe_or_an_archive(self):
        self.write("known", "Rosenthal\tRose Tal\n")
        for source in "<(cat known)", "<(gzip < known)", "known.gz":
            script = f"gzip -kf known; wordkin retrieve --lang de --known {source} Rosenthal"
            self.assertIn("Rose Tal", self.shell(script))

    def test_the_output_of_retrieve_is_read_back(self):
        words = '!\nGartenzaun\n!!\n33\n,\n"\nZaun\nword\n'
        for header in [], ["--header"]:
            output = self.run_program("retrieve", *GERMAN, *header, text=words)
            known = ["--known", self.write("known", output)]
            again = self.run_program("retrieve", *GERMAN, *header, *known, text=words)
            rows = [[row.split("\t")[:3] for row in each.splitlines()] for each in (output, again)]
            self.assertEqual(rows[0], rows[1])


class WordListTest(ProgramCase):
    WORDS = "bok", "hylla", "bokhylla"

    def frequencies(self, text):
        self.shell("rm -rf xx")
        self.run_program("new", "xx", "--words", self.write("list", text))
        lines = (
            self.run_program("explain", "--pack=xx", "--format=json", each) for each in self.WORDS
        )
        entries = [json.loads(line)["lexicon"] for line in lines]
        self.assertTrue(all(entry["known"] for entry in entries), text)
        return [entry["zipf"] for entry in entries]

    def test_counts_in_any_notation(self):
        plain = self.frequencies("bok\t42000\nhylla\t1500\nbokhylla\t700\n")
        self.assertEqual(plain, sorted(set(plain), reverse=True))
        for text in (
            "bok 42,000\nhylla 1,500\nbokhylla 700\n",
            "bok\t42.000\nhylla\t1.500\nbokhylla\t700\n",
            "bok;42 000\nhylla;1 500\nbokhylla;700\n",
            "bok 42 000\nhylla 1 500\nbokhylla 700\n",
            "42 000 bok\n1 500 hylla\n700 bokhylla\n",
            "bok\t420\nhylla\t15.000\nbokhylla\t7.000\n",
            "Word\tFREQcount\nbok\t42000\nhylla\t1500\nbokhylla\t700\n",
            "1 bok 42000\n2 hylla 1500\n3 bokhylla 700\n",
            "bok\tNOUN\t42000\nhylla\tNOUN\t1500\nbokhylla\tNOUN\t700\n",
            "bok\t21000\nBok\t21000\nhylla\t1500\nbokhylla\t700\n",
        ):
            self.assertEqual(self.frequencies(text), plain, text)

    def test_a_total_is_no_word(self):
        text = "bok 900\nhylla 50\nbokhylla 30\nkök 20\n"
        self.assertEqual(self.frequencies(text + "Summa 1000\n"), self.frequencies(text))

    def test_a_low_rank_is_a_common_word(self):
        found = self.frequencies("1 bok\n2 hylla\n3 bokhylla\n")
        self.assertEqual(found, sorted(set(found), reverse=True))

    def test_hunspells_flags_are_dropped(self):
        plain = self.frequencies("\n".join(self.WORDS))
        for text in (
            "3\nbok/AD\nhylla/EG\nbokhylla\n",
            "3 # words\nbok/1\t4\nhylla/12\t5\nbokhylla/3\t9\n",
            "bok/AD\nhylla\nbokhylla/A\n",
        ):
            self.assertEqual(self.frequencies(text), plain)

    def test_odd_words_leave_the_others_alone(self):
        for text in (
            "0\nbok\nkm/h\nhylla\nbokhylla\n",
            "ice cream\nword\nbok\nhylla\nbokhylla\n",
            "bok 90\nhylla 50\nWindows 10 40\nBoeing 747 120\nbokhylla 7\n",
            "bok,90\n,,80\nhylla,50\nbokhylla,7\n",
            "1\tword\t99\n2\tbok\t90\n3\thylla\t50\n4\tbokhylla\t7\n",
        ):
            self.frequencies(text)
            self.assertEqual(self.errors, "")

    def test_any_other_layout_is_named(self):
        for text in (
            "bok\t7\t90\nhylla\t5\t20\nbokhylla\t8\t30\n",
            "bok\t3\t90\nhylla\t5\t20\nbokhylla\t20\t3\n",
            "bok|90\nhylla|20\n",
            "bok: 90\nhylla: 20\n",
            "90 bok nn1\n20 hylla nn1\n",
            ",token\n0,bok\n900,hylla\n",
            "word,frequency\nbok,0.035\nhylla,0.0012\n",
        ):
            error = self.run_program("new", "xx", "--words", self.write("list", text), status=1)
            self.assertRegex(error, "list:1: .*count")
