"""Other people's corpora: every token is annotated in its place, or its line is named."""

import json

from program_support import GERMAN, ProgramCase

KEYS = "WfParents=Garten,Zaun|WfClass=compound"
CELLS = "Garten Zaun\tcompound"
HEADER = "word\twf_parents\twf_class\n"


def token(form="Gartenzaun", lemma="_", tag="NOUN", misc="_"):
    return f"1\t{form}\t{lemma}\t{tag}\t_\t_\t0\troot\t_\t{misc}\n"


class CorpusCase(ProgramCase):
    def annotate(self, name, text, *options, status=0, language="de"):
        name = self.write(name, text)
        return self.run_program("annotate", "--lang", language, name, *options, status=status)


class ConlluTest(CorpusCase):
    def test_declared_columns_are_obeyed(self):
        for names, row in (
            ("ID FORM UPOS A B C D E MISC NE", "1 Gartenzäune NOUN a b c d e {} B-OBJ"),
            ("ID FORM LEMMA UPOS A B C D E MISC MWE", "1 x Gartenzaun NOUN a b c d e {} *"),
            ("MISC FORM", "{} Gartenzaun"),
        ):
            text = f"# global.columns = {names}\n" + row.replace(" ", "\t") + "\n\n"
            self.assertEqual(self.annotate("a.conllu", text.format("_")), text.format(KEYS))

    def test_a_file_without_misc_is_refused(self):
        error = self.annotate("a.conllu", "# global.columns = ID FORM\n1\tHaus\n", status=1)
        self.assertRegex(error, "a.conllu:1: .*MISC")

    def test_the_number_of_a_homograph_is_no_part_of_its_lemma(self):
        for lemma in "horský-1", "horský-2_^(z_hor)":
            output = self.annotate("a.conllu", token("horského", lemma, "ADJ"), language="cs")
            self.assertIn("WfParents=hora|", output)

    def test_the_form_stands_in_for_a_placeholder(self):
        for lemma in "unknown", "<unknown>", "-", "--", "__UNDEF__":
            self.assertIn(KEYS, self.annotate("a.conllu", token("Gartenzäunen", lemma)))
        output = self.annotate("a.conllu", token("unknown", "unknown", "ADJ"), language="en")
        self.assertIn("WfParents=known|", output)

    def test_an_answer_for_a_language_without_a_pack_stays(self):
        text = token("maestro", misc="Lang=it|WfParents=x|WfClass=derivative")
        self.assertEqual(self.annotate("a.conllu", text), text)

    def test_one_of_two_lemmas_is_taken(self):
        output = self.annotate("a.conllu", token("gehört", "hören|gehören", "VERB"))
        self.assertIn("WfParents=hören|", output)


class TableTest(CorpusCase):
    def test_a_row_is_never_taken_for_the_header(self):
        counts = "Gartenzaun\t9\nform\t5\nGartenzaun\t2\n"
        self.assertRegex(self.annotate("a.tsv", counts, status=1), "a.tsv:1: .*--no-header")
        self.assertEqual(self.annotate("a.tsv", counts, "--column", "1").count(CELLS), 2)
        self.assertEqual(self.annotate("a.tsv", "3\tGartenzaun\n", "--column", "2").count(CELLS), 1)
        words = "Gartenzaun\nGartenzaun\n"
        self.assertIn("a.tsv:1: ", self.annotate("a.tsv", words, "--column", "1", status=1))
        self.assertEqual(self.annotate("a.tsv", words, "--no-header").count(CELLS), 2)

        self.assertIn(
            "a.tsv:1: ", self.annotate("a.tsv", "Zaun\tNA\nTor\t4\n", "--column", "1", status=1)
        )

    def test_a_header_may_have_years_or_a_wide_title(self):
        for head, options in (
            ("Wort\t2019\t2020", ["--column", "1"]),
            ("word\t2019\tn", []),
            ("corpus\tname\tdate\nword\tn\tm", []),
        ):
            output = self.annotate("a.tsv", f"{head}\nGartenzaun\t3\t4\n", *options)
            self.assertEqual(output, f"{head}{HEADER[4:]}Gartenzaun\t3\t4\t{CELLS}\n")

    def test_a_quotation_in_a_concordance_joins_no_cells(self):
        text = 'left\tword\tright\n"Ein\tGartenzaun\tsagt er"\n'
        text += 'Der\tGartenzaun\t"Nein\nsagt"\tGartenzaun\tda\n'
        self.assertEqual(self.annotate("a.tsv", text).count(f"\t{CELLS}\n"), 3)

    def test_a_tagged_token_may_have_spaces_or_be_one(self):
        text = 'word,pos\nguten Morgen,NOUN\n"\n",SPACE\nGartenzaun,NOUN\n'
        self.assertIn("Garten Zaun,compound", self.annotate("a.csv", text))

    def test_a_spreadsheets_quoting_is_read(self):
        row = 'Gartenzaun\t"one\nand ""two"""'
        self.assertIn(f"{row}\t{CELLS}\n", self.annotate("a.tsv", f"word\tnote\n{row}\n"))

    def test_a_quotation_mark_between_tabs_is_a_token(self):
        self.assertIn(CELLS, self.annotate("a.tsv", 'word\n"\nGartenzaun\n"\n'))

    def test_a_cell_that_is_no_word_is_named(self):
        error = self.annotate("a.csv", 'id,word\n1,"\n2,Gartenzaun\n3,"\n', status=1)
        self.assertRegex(error, "a.csv:2: .*quotation mark")
        error = self.annotate("a.tsv", "word\nDer Zaun ist neu.\n", status=1)
        self.assertRegex(error, "a.tsv:2: .*spaces")

    def test_only_csv_guards_formulas(self):
        self.write("known", "word\tparents\nZaunlos\t-los\n")
        self.assertIn("\t-los\t", self.annotate("a.tsv", "word\nZaunlos\n", "--known", "known"))
        self.assertIn(",'-los,", self.annotate("a.csv", "word\nZaunlos\n", "--known", "known"))

    def test_the_seven_columns_of_parent(self):
        text = "lemma\tlanguage\nGartenzaun\tde\nLehrerin\tde\nZaun\tde\n"
        rows = [line.split("\t") for line in self.run_program("parent", text=text).splitlines()]
        self.assertEqual({len(row) for row in rows}, {2 + 7})
        self.assertEqual([row[2 + 3] for row in rows], ["PaReNT_classification", "2", "1", "0"])


class VerticalTest(CorpusCase):
    def test_our_columns_stand_in_one_place(self):
        text = "<s>\nGartenzaun\tNN\nGartenzaun\tNN\tx\n<=\t$(\t<unknown>\n</s>\n"
        self.assertEqual(
            self.annotate("a.vrt", text),
            f"<s>\nGartenzaun\tNN\t_\t{CELLS}\nGartenzaun\tNN\tx\t{CELLS}\n"
            "<=\t$(\t<unknown>\t_\t_\n</s>\n",
        )

    def test_a_users_columns_are_not_taken_for_ours(self):
        for line in "Gartenzaun\tNN\t3\tcompound", "Gartenzaun\tNN\tGarten|zaun\tcompound":
            self.assertIn(f"{line}\t{CELLS}\n", self.annotate("a.vrt", f"<s>\n{line}\n"))
        text = f"Gartenzaun\t{CELLS}\n" * 40_000 + "Zaun\t3\tnsubj\n"
        self.assertIn("a.vrt:40001: 'nsubj'", self.annotate("a.vrt", text, status=1))

    def test_an_annotated_part_and_a_raw_one_end_alike(self):
        line = f"Gartenzaun\tNN\t{CELLS}\n"
        self.assertEqual(self.annotate("a.vrt", line + "Gartenzaun\tNN\n"), 2 * line)

    def test_markup_over_several_lines_is_named(self):
        self.assertIn("a.vrt:1: ", self.annotate("a.vrt", '<text\n id="a">\nZaun\n', status=1))


class TextTest(CorpusCase):
    def words(self, language, text):
        line = json.loads(self.annotate("a.txt", text, language=language))
        for word in line["words"]:
            self.assertEqual(text[word["start"] : word["end"]], word["word"])
        return {word["word"]: word["parents"] for word in line["words"]}

    def test_a_clitic_leaves_its_host_or_nothing(self):
        text = "The baker's ovens couldn't and weren\u2019t"
        self.assertEqual(list(self.words("en", text)), ["baker", "ovens"])
        text = "Mangent-elles, chante-t-il un porte-bonheur"
        self.assertEqual(list(self.words("fr", text)), ["Mangent", "chante", "porte-bonheur"])

    def test_a_form_for_two_genders_is_one_token(self):
        for word in "Fahrer*innen", "Fahrer:innen", "Fahrer_innen", "Fahrer/-innen", "Fahrer(in)":
            self.assertEqual(self.words("de", f"die {word} und"), {word: ["Fahrer"]})

    def test_a_long_line_has_the_words_of_short_ones(self):
        sentence = "Der Gartenzaun, die Fahrer*innen und das Öl. "
        line = json.loads(self.annotate("a.txt", sentence * 50_000))
        self.assertTrue(line["text"] == sentence * 50_000)
        words = [line["text"][word["start"] : word["end"]] for word in line["words"]]
        self.assertTrue(words == list(self.words("de", sentence)) * 50_000)

    def test_tokens_past_a_limit_are_counted(self):
        self.annotate("a.txt", f"{'ei' * 600} Gartenzaun {'au' * 600}\n")
        self.assertRegex(self.errors, "limit.*: 2\n")


class JoinedInputsTest(CorpusCase):
    def test_they_make_one_valid_file(self):
        other = self.write("b.tsv", "\ufeffword\nGartenzaun\n")
        output = self.annotate("a.tsv", "word\nGartenzaun", other)
        self.assertEqual(output, HEADER + 2 * f"Gartenzaun\t{CELLS}\n")
        other = self.write("b.conllu", "\ufeff" + token() + "\n")
        self.assertEqual(
            self.annotate("a.conllu", token()[:-1], other), 2 * (token(misc=KEYS) + "\n")
        )

    def test_unlike_ones_are_named_and_leave_no_file(self):
        for name, text in ("b.conllu", token()), ("b.tsv", "id\tword\n1\tZaun\n"):
            error = self.annotate(
                "a.tsv", "word\nZaun\n", self.write(name, text), "-o", "out.tsv", status=1
            )
            self.assertRegex(error, f"{name}:1: .*a.tsv")
            self.assertFalse((self.folder / "out.tsv").exists())


class AnnotatedInputTest(ProgramCase):
    def test_our_answers_are_renewed_and_nothing_else_changes(self):
        known = ["--known", self.write("known", "Gartenzaun\tGartenzaun\n")]
        for name, text in (
            ("a.conllu", token(misc="SpaceAfter=No") + "\n"),
            ("a.vrt", "<s>\nGartenzaun\tNN\n.\t$.\n</s>\n"),
            ("a.vrt", "<!-- #vrt positional-attributes: word -->\nGartenzaun\n"),
            ("a.tsv", "word\tid\nGartenzaun\t1\n"),
            ("b.tsv", "Gartenzaun\t7\n.\t3\n"),
            ("a.csv", "word;id\r\nGartenzaun;1\r\n"),
        ):
            command = ["annotate", *GERMAN, self.write(name, text)]
            command += ["--column", "1"] if name == "b.tsv" else []
            first, fixed = self.run_program(*command), self.run_program(*command, *known)
            self.assertNotEqual(first, fixed)
            self.write(name, first)
            self.assertEqual(self.run_program(*command), first)
            self.assertEqual(self.run_program(*command, *known), fixed)
