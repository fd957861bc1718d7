"""The studio and the evaluation report in Chromium."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from playwright.sync_api import expect, sync_playwright
from studio_support import RULES, StudioCase
from wordkin.native import PREFIX


def open_page(case, address):
    """Fails the test if the page has an error, or asks another place for anything."""
    playwright = case.enterContext(sync_playwright())
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page()
    faults = []
    case.addCleanup(lambda: case.assertEqual(faults, []))
    home = address.partition("#")[0]
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda each: each.url.startswith((home, "data:")) or faults.append(each.url))
    page.goto(address)
    return page


class StudioTest(StudioCase):
    def setUp(self):
        super().setUp()
        self.page = open_page(self, self.address)
        self.tests = self.page.locator("#tests-tab")
        expect(self.tests).to_contain_text("1 pass")

    def append(self, text):
        for key in "Control+e", "Control+End":
            self.page.keyboard.press(key)
        self.page.keyboard.insert_text(text)

    def test_errors_tests_and_coverage_follow_the_typing(self):
        expect(self.page.locator(".ace_keyword").first).to_have_text("letters")
        expect(self.page.locator("#coverage")).to_contain_text("kindness")
        self.append("rule ness: any -> any\n  form STEM Vowl? +ness\n  yes kind -> kindness\n")
        expect(self.page.locator("#tests")).to_contain_text("did you mean 'Vowel'?")
        expect(self.page.locator(".fault.error")).to_have_count(1)
        self.page.get_by_role("button", name="line 11").click()
        self.page.keyboard.insert_text("Vowel? ! ")
        self.page.keyboard.press("Shift+End")
        self.page.keyboard.insert_text("\n  form STEM +ness")
        expect(self.tests).to_contain_text("2 pass")
        expect(self.page.locator(".fault.error")).to_have_count(0)
        expect(self.page.locator("#coverage")).not_to_contain_text("kindness")
        self.assertEqual(self.grammar.read_text(), RULES)

    def test_a_word_is_shown_and_a_wrong_answer_becomes_a_test_by_keyboard(self):
        self.page.keyboard.press("Control+k")
        self.page.keyboard.type("corner")
        expect(self.page.locator(".card.hybrid li").first).to_contain_text("corn")
        expect(self.page.locator(".lattice .best")).to_contain_text("corner")
        expect(self.page.locator(".tree")).to_contain_text("corner ercorn")
        expect(self.page.locator("body")).not_to_have_attribute("aria-busy", "true")
        focused = self.page.locator(":focus")
        for _ in range(20):
            self.page.keyboard.press("Tab")
            if focused.get_attribute("aria-label") == "corn is wrong":
                break
        self.page.keyboard.press("Enter")
        expect(self.page.locator("#tests")).to_contain_text("corner gives corn, but must not")
        self.append("  except corn, corne\n")
        expect(self.tests).to_contain_text("2 pass")

    def test_saving_stops_at_a_change_made_elsewhere(self):
        self.append("! first\n")
        self.page.keyboard.press("Control+s")
        expect(self.page.locator("#state")).to_have_text("Saved")
        self.assertEqual(self.grammar.read_text(), RULES + "! first\n")
        self.grammar.write_text(RULES + "! theirs\n")
        self.append("! second\n")
        self.page.keyboard.press("Control+s")
        self.page.get_by_role("button", name="Load that version").click()
        expect(self.page.locator("#editor")).to_contain_text("! theirs")
        self.assertEqual(self.grammar.read_text(), RULES + "! theirs\n")
        for key in "Control+e", "Control+z":
            self.page.keyboard.press(key)
        expect(self.page.locator("#editor")).to_contain_text("! second")

    def test_markup_stays_text(self):
        self.append('rule "<img/src=x>": any -> any\n  form STEM +s\n  yes a -> "<img/src=x>"\n')
        self.page.fill("#word", "<img/src=x>s")
        for part in "#tests", "#answer", "#coverage":
            expect(self.page.locator(part)).to_contain_text("<img/src=x>")
        expect(self.page.locator("main img")).to_have_count(0)


class ReportTest(unittest.TestCase):
    def test_tables_sort_and_words_filter(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        gold = "word\tparents\nkindness\tkind\ncarpet\tcarpet\n</script><img>\tx\nbaker\tbake\n"
        (folder / "gold.tsv").write_text(gold)
        (folder / "theirs.tsv").write_text("word\tparents\ncarpet\tcar pet\nbaker\tbak\n")
        command = "eval --lang en gold.tsv --system hybrid --system theirs.tsv --report ."
        program = PREFIX / "bin" / "wordkin"
        subprocess.run([program, *command.split()], cwd=folder, check=True, capture_output=True)
        page = open_page(self, (folder / "report.html").as_uri())
        expect(page.locator("svg").first).to_be_visible()
        errors = page.locator("h3:text-is('errors') ~ div table").first
        errors.get_by_role("button", name="theirs").click()
        expect(errors.locator("tbody th").first).to_have_text("unanswered")
        words = page.locator("#browser tbody th")
        expect(words).to_have_text(["kindness", "carpet", "</script><img>", "baker"])
        page.select_option("#wrong", label="theirs")
        page.select_option("#type", label="false morphemehood")
        expect(words).to_have_text(["carpet"])
