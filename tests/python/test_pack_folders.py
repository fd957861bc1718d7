"""A pack runs whole, as its sources stand, or says why not."""

import shutil
import subprocess

from program_support import GERMAN, PROGRAM, ROOT, ProgramCase
from wordkin.native import PREFIX

PACKS = PREFIX / "share" / "wordkin" / "packs"


class PackFolderTest(ProgramCase):
    def copy_sources(self):
        for part in "data/packs/en", "grammars/en":
            shutil.copytree(ROOT / part, self.folder / part)
        (self.folder / "data/core").symlink_to(ROOT / "data/core")
        return "data/packs/en"

    def test_the_shipped_sources_give_the_shipped_answers(self):
        pack = self.copy_sources()
        (self.folder / "build").symlink_to(ROOT / "build")
        words = ["kindness", "toothbrush", "carpet"]
        shipped = self.run_program("retrieve", "--lang", "en", *words)
        self.assertEqual(self.run_program("retrieve", "--pack", pack, *words), shipped)
        self.assertEqual(self.errors, "")

    def test_weights_know_their_lexicon(self):
        pack = self.copy_sources()
        lines = self.read(f"{pack}/pack.toml").splitlines(keepends=True)
        manifest = "".join(line for line in lines if not line.startswith("lexicon"))
        self.write(f"{pack}/pack.toml", manifest)
        error = self.run_program("retrieve", "--pack", pack, "kindness", status=1)
        self.assertIn("trained with a word list", error)
        self.write(f"{pack}/pack.toml", 'lexicon = "other.txt"\n' + manifest)
        self.write(f"{pack}/other.txt", "kind\n")
        self.run_program("retrieve", "--pack", pack, "kindness")
        self.assertIn("other.txt is not the word list", self.errors)

    def test_sources_win_over_a_compiled_pack_beside_them(self):
        self.write("pack.toml", 'language = "xx"\ngrammar = "g.rules"\ninduced = "i.rules"\n')
        rules = "letters a o\nslots S\nrule r: any -> any, S\n  form STEM +{}\n".format
        self.write("g.rules", rules("a"))
        self.run_program("pack", ".", "--lexicon", self.write("words", "bok\n"), "-o", ".")
        self.write("g.rules", rules("o"))
        self.assertIn("\tboko\t", self.run_program("derive", "--pack", ".", "--slot", "S", "bok"))

    def test_a_pack_that_is_overwritten_in_use_gives_a_message_and_no_file(self):
        shutil.copy(PACKS / "de.pack", self.folder)
        command = [PROGRAM, "annotate", *GERMAN, "--pack=.", "--input-format=text", "-o", "out"]
        streams = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, cwd=self.folder, **streams) as run:
            run.stdin.write(b"Haus\n" * 100_000)  # More than a pipe holds, so the pack is open.
            run.stdin.flush()
            (self.folder / "de.pack").write_bytes((PACKS / "en.pack").read_bytes())
            errors = run.communicate(b"Gartenzaunlatte\n")[1].decode()
        self.assertEqual(run.returncode, 1)
        self.assertIn("de.pack", errors)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["de.pack"])
