"""The kinds of fault that users report, each through the program and through Python."""

import csv
import io
import json
import unicodedata

import wordkin
from program_support import GERMAN, ProgramCase

PARENTS = {
    "chance parts": [("en", "carpet", "carpet"), ("de", "Kartoffel", "Kartoffel")],
    "a suffix that is a word": [("de", "essbar", "essen"), ("en", "friendship", "friend")],
    "names": [("de", "Goldberg", "Goldberg")],
    "linkers": [("de", "Hausschuh", "Haus Schuh"), ("de", "Gartentor", "Garten Tor")],
    "spelling variants": [
        ("de", "Strassenbahn", "Straße Bahn"),
        ("de", unicodedata.normalize("NFD", "Bäumchen"), "Baum"),
        ("de", "\u200eHaus\u00adtür\u202c", "Haus Tür"),
        ("de", "Auf\u200clage", "auflegen"),
        ("nl", "ĳsbeer", "ijs beer"),
        ("ru", "ча\u0301йник", "чай"),
    ],
    "letter case": [("de", "apfelsaft", "Apfel Saft"), ("nl", "IJsbeer", "ijs beer")],
    "unseen letters": [("en", "Łódźish", "Łódź")],
    "values": [("en", each, each) for each in ("null", "nan", '"', "-")],
}


class WordsTest(ProgramCase):
    def answers(self, language, word, top=1):
        """The parents of each answer, on which the program and Python agree."""
        options = ["--lang", language, "--format", "jsonl", "--top", str(top)]
        line = json.loads(self.run_program("retrieve", *options, text=word))
        found = [" ".join(each["word"] for each in one["parents"]) for one in line["answers"]]
        answers = wordkin.load(language).retrieve(word, top=top)
        self.assertEqual([" ".join(each.parents) for each in answers], found)
        return found

    def test_the_right_parents(self):
        for kind, cases in PARENTS.items():
            for language, word, parents in cases:
                with self.subTest(kind, word=word):
                    self.assertEqual(self.answers(language, word), [parents])

    def test_both_readings_come_once_each(self):
        found = self.answers("de", "Musikerleben", top=5)
        self.assertLessEqual({"Musik Erleben", "Musiker Leben"}, set(found))
        self.assertEqual(len(set(found)), 5)

    def test_no_part_is_empty(self):
        numbers = "-".join(map(str, range(200)))
        for word in "-", "Obst-", "-obst", "Fahrer:innenkabine", numbers, "ei" * 500:
            for parents in self.answers("de", word, top=5):
                self.assertNotIn("", parents.split(" "))

    def test_an_unseen_letter_is_not_dropped(self):
        self.assertIn("Łódź", self.answers("de", "Łódźreise")[0])

    def test_a_base_in_capitals(self):
        row = self.run_program("derive", *GERMAN, "--slot", "DIMINUTIVE", "BAUM")
        self.assertEqual(row.split("\t")[2], "Bäumchen")
        self.assertEqual(wordkin.load("de").derive("BAUM", "DIMINUTIVE").word, "Bäumchen")

    def test_values_stay_text_in_a_table(self):
        words = ["null", "NA", "=1+1", '"', "<b>", "=Haustür", "Haus,Tür"]
        table = io.StringIO()
        csv.writer(table).writerows([["word", "pos"], *([each, "NOUN"] for each in words)])
        output = self.run_program("annotate", *GERMAN, self.write("in.csv", table.getvalue()))
        rows = list(csv.DictReader(io.StringIO(output)))
        self.assertEqual([row["word"] for row in rows], words)
        self.assertEqual(rows[0]["wf_parents"], "null")
        self.assertFalse([row for row in rows if row["wf_parents"].startswith("=")])

    def test_a_vertical_token_may_look_like_markup_and_a_lemma_may_be_a_lempos(self):
        text = "<s>\n<3\t<3-x\t>\nHaustüren\tHaustür-n\tNOUN\n</s>\n"
        options = ["--input-format", "vrt", "--lemma-column", "2", "--pos-column", "3"]
        lines = self.run_program("annotate", *GERMAN, *options, text=text).splitlines()
        added = [line.split("\t")[3:] for line in lines]
        self.assertEqual(added, [[], ["_", "_"], ["Haus Tür", "compound"], []])


class LimitsTest(ProgramCase):
    def test_a_long_token_is_refused_as_a_word_and_passes_in_a_corpus(self):
        for word in "ei" * 5000, "x" * (1 << 20):
            self.assertIn("1024", self.run_program("retrieve", *GERMAN, text=word, status=1))
            with self.assertRaisesRegex(ValueError, "1024"):
                wordkin.load("de").retrieve(word)
            line = "1\t{}\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n".format
            output = self.run_program("annotate", *GERMAN, text=line("Haustür") + line(word))
            self.assertIn("WfParents=Haus,Tür", output)
            self.assertTrue(output.endswith(line(word)))

    def test_long_lines(self):
        name = self.write("long.tsv", "word\n" + "x" * (17 << 20))
        for arguments in ["annotate", *GERMAN], ["retrieve", *GERMAN, "Haus", "--known"]:
            self.assertIn("long.tsv:2: ", self.run_program(*arguments, name, status=1))
        error = self.run_program("new", "xx", "--words", name, status=1)
        self.assertIn("long.tsv:2: ", error)

    def test_the_number_of_answers(self):
        self.assertIn("100", self.run_program("retrieve", *GERMAN, "--top=101", "Haus", status=2))
        with self.assertRaisesRegex(ValueError, "100"):
            wordkin.load("de").retrieve("Haus", top=101)

    def test_deep_brackets(self):
        name = self.write("g.rules", "letters a\nclass A = " + "(" * 9999 + "a" + ")" * 9999)
        self.assertIn("g.rules:2:", self.run_program("grammar", "test", name, status=1))


class SavedFilesTest(ProgramCase):
    GOLD = "word\tparents\nHaustür\tHaus Tür\nBäumchen\tHaus\n"

    def as_people_save(self, table):
        rows = [line.split("\t") for line in table.splitlines()]
        for separator in "\t;,":
            for quoting in csv.QUOTE_MINIMAL, csv.QUOTE_ALL:
                text = io.StringIO()
                csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
                yield text.getvalue()
        head, _, body = table.partition("\n")
        yield f"\ufeffMy words\n\n{head.upper()}\n\n{body.rstrip()}"

    def assert_all_read_alike(self, table, *arguments):
        clean = self.run_program(*arguments, self.write("file", table))
        for text in self.as_people_save(table):
            self.assertEqual(self.run_program(*arguments, self.write("file", text)), clean, text)
        for encoding, cause in ("utf-16", "UTF-16"), ("latin-1", "UTF-8"):
            error = self.run_program(*arguments, self.write("file", table, encoding), status=1)
            self.assertRegex(error, f"file.*{cause}")
        return clean

    def test_gold(self):
        self.assertIn("0.5000", self.assert_all_read_alike(self.GOLD, "eval", *GERMAN))

    def test_known_words(self):
        row = self.assert_all_read_alike(self.GOLD, "retrieve", *GERMAN, "Bäumchen", "--known")
        self.assertEqual(row.split("\t")[1], "Haus")

    def test_word_lists(self):
        rules = self.write(
            "g.rules", "letters a c e h n r s t u ü\nrule chen: any -> any\n  form STEM +chen\n"
        )
        words = "word\tcount\ntür\t9\ntürchen\t5\nhaus\t7\n"
        arguments = ["grammar", "coverage", rules, "--min-length=3", "--lexicon"]
        clean = self.assert_all_read_alike(words, *arguments)
        self.assertIn("haus", clean)
        for text in "tür 9\ntürchen 5\nhaus 7", "   9 tür\r\n   5 türchen\r\n   7 haus\r\n":
            self.assertEqual(self.run_program(*arguments, self.write("file", text)), clean)

    def test_no_output_replaces_a_part_of_the_pack(self):
        self.run_program("new", "xx", "--words", self.write("words.txt", "haus\n"))
        before = (self.folder / "xx" / "xx.rules").read_bytes()
        self.assertIn(
            "input", self.run_program("grammar", "export", "xx", "-o", "xx/xx.rules", status=2)
        )
        self.assertEqual((self.folder / "xx" / "xx.rules").read_bytes(), before)


class OptionsAndTransducersTest(ProgramCase):
    def test_a_paradigm_obeys_a_confidence_of_zero(self):
        def gaps(*options):
            words = ["table", "water", "run", "green", "London", "sleep", "blue", "spoon", "go"]
            return self.run_program("paradigm", "--lang", "en", *options, *words).count("\tgap")

        self.assertEqual(gaps(), gaps("--min-confidence", "0.2"))
        self.assertLess(gaps("--min-confidence", "0"), gaps())

    def test_numbers_and_brackets_are_symbols_unless_they_spell_letters(self):
        for att, word, output in (
            ("0\t1\t1\t1.0\n0\t1\t2\t2.5\n1\n", "1", "1.0"),
            ("0\t1\t97\t98\n1\n", "a", "b"),
            ("0\t1\t50\t65\n1\n", "50", "65"),
            ("0\t1\ta\ta\n1\t2\t<space>\tb\n2\n", "a<space>", "ab"),
        ):
            found = self.run_program("lookup", self.write("a.att", att), text=word)
            self.assertEqual(found, f"{word}\t{output}\n\n")

    def test_import_counts_and_shows_the_paths_that_it_drops(self):
        arcs = ["0 1 a a", "1 2 s +Pl", "1 3 +Odd b", "3 2 c +Pl", "2"]
        name = self.write("a.att", "\n".join(arcs).replace(" ", "\t"))
        self.assertIn("rule ", self.run_program("grammar", "import", name))
        self.assertRegex(self.errors, r"(?s)\b1\b.*\+Odd")
