#!/usr/bin/python3
"""Uses in a browser the pages that tests/commands/results/page.txt has written."""

# Selenium has types for only some of its functions.
# mypy: allow-untyped-calls

import base64
import subprocess
import unittest
from pathlib import Path

from browser import start_browser
from selenium.webdriver import ActionChains, Chrome, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

HOSTILE = "</script><img src=x onerror=alert(1)><!--"


class Page(unittest.TestCase):
    browser: Chrome

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])
        fetched = self.browser.execute_script("return performance.getEntriesByType('resource')")
        self.assertEqual(fetched, [])

    def open(self, folder: str, fragment: str = "") -> None:
        self.browser.get("about:blank")
        self.browser.get(Path(folder, "index.html").resolve().as_uri() + fragment)

    def find(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        return [" ".join(element.text.split()) for element in self.find(selector)]

    def press(self, *keys: str) -> None:
        ActionChains(self.browser).send_keys(*keys).perform()

    def await_any(self, selector: str) -> None:
        WebDriverWait(self.browser, 60).until(lambda _: self.find(selector))

    def names(self) -> list[str]:
        return self.texts("#goals .name")

    def open_proof(self, folder: str, goal: str) -> None:
        self.open(folder, f"#goal={goal}")
        self.press(Keys.TAB, Keys.ENTER)
        self.await_any(".proof [aria-busy=false]")

    def test_what_does_not_hold_comes_first(self) -> None:
        self.open("z")
        self.assertEqual(self.texts(".outcome"), ["✗ Something does not hold"])
        self.assertEqual(self.names()[:2], ["Wrong", "Spend/feasible"])
        self.assertIn("zetac partition purse.tex --op Sign", self.texts(".commands li"))

    def test_a_goal_stands_beside_its_schemas_and_counterexample(self) -> None:
        self.open("z", "#goal=Spend/feasible")
        self.assertEqual(self.texts(".goal[open] .schema .title"), ["Spend", "Purse"])
        self.assertIn("cash' = cash - sum?", self.texts(".goal[open] .schema .part"))
        self.assertEqual(self.texts(".culprits .formula"), ["cash' ∈ 0 .. limit"])
        cash, spent = (row.split() for row in self.texts(".goal[open] tbody tr")[:2])
        self.assertEqual((cash[0], spent[0]), ("cash", "sum?"))
        self.assertEqual(int(cash[2]), int(cash[1]) - int(spent[1]))

    def test_goals_of_one_name_are_told_apart(self) -> None:
        self.open("both")
        self.press("/", "wrong")
        self.assertEqual(
            self.texts("#goals summary .place"), ["purse.tex:7 in purse", "purse.tex:7 in three"]
        )
        self.assertIn("--let limit=3", self.texts("#goals summary .mark"))

    def test_a_sign_that_fonts_lack_is_drawn_and_stays_text(self) -> None:
        self.open("z", "#goal=Wrong")
        self.assertEqual(len(self.find(".paragraph .sign path")), 1)
        self.assertIn("{3} ⩤ {limit", self.find(".paragraph")[0].get_attribute("textContent"))

    def test_a_proof_unfolds_from_tactics_to_rules(self) -> None:
        self.open_proof("z", "Positive")
        self.assertEqual(self.texts(".proof .by"), ["intro", "flatten", "auto"])
        self.assertEqual(self.texts(".proof .mark.axiom"), ["axiom limit/axiom1"])
        self.assertEqual(self.texts(".sequent")[-1].count(","), 2)
        self.find(".kernel > summary")[-1].send_keys(Keys.ENTER)
        self.await_any(".rules")
        self.assertIn("farkas", self.texts(".rules .by"))
        self.assertEqual(self.texts(".rules .mark.axiom"), ["axiom limit/axiom1"])

    def test_a_trusted_step_is_marked(self) -> None:
        self.open("trusting", "#goal=Rash")
        self.assertIn("holds, if a solver's word is taken", self.texts(".outcome")[0])
        self.assertEqual(self.texts(".goal > summary .trusted"), ["trusts careless"])
        self.find(".proof > summary")[0].send_keys(Keys.ENTER)
        self.await_any(".proof [aria-busy=false]")
        self.assertEqual(self.texts(".proof .trusted"), ["trusts careless"])

    def test_search_filters_and_pages_work_by_keyboard(self) -> None:
        self.open("many")
        self.assertEqual(self.texts("[role=status]"), ["1–50 of 120 goals"])
        self.press("/", "goal11")
        self.assertEqual(self.names(), ["Goal110", "Goal11", *(f"Goal11{n}" for n in range(1, 10))])
        self.press(Keys.TAB, Keys.ARROW_DOWN, Keys.ENTER)
        self.await_any(".goal[open] .body")
        self.assertEqual(self.texts(".goal[open] .name"), ["Goal11"])
        self.press("/", Keys.ESCAPE)
        self.browser.switch_to.active_element.send_keys(Keys.SHIFT, Keys.TAB)
        self.press(Keys.ARROW_RIGHT)
        self.assertEqual(self.texts("[role=status]"), ["12 goals, refuted"])
        self.press(Keys.ARROW_RIGHT)
        self.find(".pager button")[1].send_keys(Keys.ENTER)
        self.assertEqual(self.texts("[role=status]"), ["51–100 of 108 goals, proved"])
        self.assertEqual(self.browser.switch_to.active_element.text.split()[2], "Goal56")

    def test_print_has_every_goal_and_opens_those_that_fail(self) -> None:
        self.open("many")
        Path("many.pdf").write_bytes(base64.b64decode(self.browser.print_page()))
        text = subprocess.check_output(["pdftotext", "many.pdf", "-"], text=True)
        self.assertLessEqual({f"Goal{n}" for n in range(1, 121)}, set(text.split()))
        self.assertEqual(text.count("Counterexample"), 12)
        self.assertNotIn("Search", text)
        self.assertEqual((len(self.names()), self.find(".goal[open]")), (50, []))

    def test_names_that_hold_html_stay_text(self) -> None:
        self.open("hostile")
        self.browser.execute_script(
            "for (let round = 0; round < 3; round++)"
            "    document.querySelectorAll('details').forEach((node) => node.unfold())"
        )
        self.await_any(".proof [aria-busy=false]")
        self.assertEqual(self.names(), [HOSTILE])
        self.assertEqual(self.texts("h1"), ["<b>&amp;.tex"])
        self.assertIn(f"<i>{HOSTILE}", self.texts("#requirements tbody th"))
        self.assertIn(HOSTILE, self.texts(".state text")[1] + self.texts(".call")[0])
        self.assertEqual(self.find("img, i, h1 b"), [])

    def test_a_partition_has_a_tree_and_a_case_table(self) -> None:
        self.open("z")
        self.assertEqual(self.texts(".tree b"), ["Sign.1", "Sign.2"])
        self.assertEqual(self.texts("#partitions thead th"), ["Class", "n?", "sign!"])
        for row in self.texts("#partitions tbody tr"):
            _, number, sign = row.split()
            self.assertEqual(int(sign), int(int(number) > 0))

    def test_requirements_have_their_coverage(self) -> None:
        self.open("b")
        rows = self.texts("#requirements tbody tr")
        self.assertIn("accept ✓ covered 1 of 1 checkPin.1 checkPin.1/1", rows)
        self.assertIn("set ? untested 0 of 0", rows)

    def test_a_trace_and_its_graph_are_drawn(self) -> None:
        self.open("b")
        self.assertEqual(len(self.find(".trace .values")), 7)
        self.assertEqual(self.texts(".trace .values")[-1], "small = 3 large = 4")
        self.assertEqual(len(self.find(".arrow.taken")), 7)
        boxes = [state.rect for state in self.find(".state rect")]
        self.assertEqual(len({(box["x"], box["y"]) for box in boxes}), 15)
        self.browser.execute_script("document.querySelector('.state').focus()")
        self.assertIn("fill_small", self.texts(".arrow.lit text"))

    def test_a_missing_shard_is_named(self) -> None:
        self.open("partial")
        self.assertEqual(self.texts("#summary .notice"), ["Missing shard 2 of 3, for many.tex."])
        self.assertIn("missing 40", self.texts(".filter"))

    def test_damaged_results_leave_the_rest_of_the_page(self) -> None:
        self.open("damaged")
        self.find(".test > summary")[0].send_keys(Keys.ENTER)
        self.await_any(".test .notice")
        self.assertIn("cannot be shown", self.texts("#tests .notice")[0])
        self.assertEqual(self.names(), ["checkPin/covered"])


if __name__ == "__main__":
    unittest.main()
