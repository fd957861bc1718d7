"""Outputs lose nothing, and compression works in both directions for every command."""

import bz2
import gzip
import lzma
import struct

from program_support import GERMAN, ProgramCase

TABLE = "word\nGartenzaun\n"
ANNOTATED = "word\twf_parents\twf_class\nGartenzaun\tGarten Zaun\tcompound\n"
MODULES = {"gz": gzip, "bz2": bz2, "xz": lzma}


def zstd_frame(data, window_log=20):
    """One raw block, as RFC 8878 has it."""
    block = (len(data) << 3 | 1).to_bytes(3, "little")
    return b"\x28\xb5\x2f\xfd\x00" + bytes([(window_log - 10) << 3]) + block + data


class OutputCase(ProgramCase):
    def setUp(self):
        super().setUp()
        self.write("a.tsv", TABLE)
        self.annotate = ["annotate", *GERMAN, "a.tsv"]


class OverwritingTest(OutputCase):
    def test_a_log_is_appended_to(self):
        self.write("log", "old\n")
        self.shell("wordkin annotate --lang de a.tsv -o /dev/stdout >> log")
        self.assertEqual(self.read("log"), "old\n" + ANNOTATED)

    def test_nothing_that_a_command_reads_is_replaced(self):
        (self.folder / "out").mkdir()
        fixes = "word\tparents\nGartenzaun\tGarten Zaun\n"
        self.write("out/a.tsv", fixes)
        (self.folder / "link").symlink_to("out/a.tsv")
        for command in (
            "stats --lang de --known link a.tsv --html out/a.tsv",
            "annotate --lang de --known link a.tsv -o out/",
            "network --lang de --known out/a.tsv a.tsv -o link",
            "retrieve --lang de --known link Zaun >> out/a.tsv",
            "eval --lang de link --errors out/a.tsv",
            "grammar induce link -o out/a.tsv",
            "baseline frequent --lang de link -o out/a.tsv",
        ):
            self.assertIn("would overwrite an input", self.shell(f"wordkin {command}", 2), command)
            self.assertEqual(self.read("out/a.tsv"), fixes)

    def test_the_page_does_not_replace_the_table(self):
        self.assertIn("one file", self.shell("wordkin stats --lang de a.tsv --html s > s", 2))

    def test_a_read_only_file_is_refused(self):
        (self.folder / self.write("out.tsv", "old")).chmod(0o444)
        self.assertIn("out.tsv", self.run_program(*self.annotate, "-o", "out.tsv", status=1))
        self.assertEqual(self.read("out.tsv"), "old")

    def test_a_dangling_link_is_written_through(self):
        (self.folder / "link").symlink_to("target")
        self.run_program(*self.annotate, "-o", "link")
        self.assertEqual(self.read("target"), ANNOTATED)
        self.assertTrue((self.folder / "link").is_symlink())

    def test_a_full_disk_leaves_nothing_and_the_rerun_works(self):
        rows = (f"{number}er\t{number}\n" for number in range(2000))
        self.write("gold.tsv", "word\tparents\n" + "".join(rows))
        for command in "new xx made --pairs gold.tsv", "split gold.tsv -o parts":
            before = sorted(path for path in self.folder.rglob("*") if path.is_file())
            self.assertIn("too large", self.shell(f"ulimit -f 8; wordkin {command}", 1))
            self.assertEqual(
                sorted(path for path in self.folder.rglob("*") if path.is_file()), before
            )
            self.shell(f"wordkin {command}")


class CompressionTest(OutputCase):
    def test_every_output_is_compressed_as_its_name_says(self):
        for command in self.annotate, ["stats", *GERMAN, "a.tsv"], ["network", *GERMAN, "a.tsv"]:
            plain = self.run_program(*command)
            for extension, module in MODULES.items():
                self.run_program(*command, "-o", f"x.tsv.{extension}")
                packed = (self.folder / f"x.tsv.{extension}").read_bytes()
                self.assertEqual(module.decompress(packed).decode(), plain)

    def test_a_compression_that_cannot_be_written_is_refused(self):
        self.assertIn("x.tsv.zip", self.run_program(*self.annotate, "-o", "x.tsv.zip", status=2))

    def test_archives_as_other_tools_write_them(self):
        head, rest = TABLE[:8].encode(), TABLE[8:].encode()
        skippable = struct.pack("<III", 0x184D2A50, 4, 0)
        for tool, packed in {
            "pzstd": skippable + zstd_frame(head) + skippable + zstd_frame(rest),
            "zstd --long=31": zstd_frame(head + rest, window_log=30),
            "a tape": gzip.compress(head + rest) + bytes(512),
            "pbzip2": bz2.compress(head) + bz2.compress(rest),
        }.items():
            (self.folder / "a.tsv").write_bytes(packed)
            self.assertEqual(self.run_program(*self.annotate), ANNOTATED, tool)

    def test_a_tar_archive_is_refused(self):
        error = self.shell("tar czf a.txt.gz a.tsv; wordkin stats --lang de a.txt.gz", 1)
        self.assertIn("tar archive", error)

    def test_a_cut_archive_is_reported_by_every_reader(self):
        gold = b"word\tparents\nZaun\tZaun\n"
        for packed in zstd_frame(gold), *(module.compress(gold) for module in MODULES.values()):
            (self.folder / "a.tsv").write_bytes(packed[:-2])
            for command in "annotate", "network", "eval", "retrieve Zaun --known":
                error = self.run_program(*command.split(), "a.tsv", *GERMAN, status=1)
                self.assertRegex(error, "a.tsv.*(cut|damaged|ends)")
