"""The page in real browsers: Chromium and Firefox, each if it and its driver are on PATH."""

import re
from dataclasses import replace
from functools import cache
from itertools import count

import pytest
from browsers import BROWSERS, DESK, PHONE, Tab, running
from click.testing import CliRunner

from explainer.apps.cli import main
from explainer.language.parser import parse
from explainer.model.bits import mask_of
from explainer.model.deadline import Deadline
from explainer.model.model import Model
from explainer.render.frames import frames
from explainer.render.markdown import to_markdown
from explainer.render.page import page
from explainer.render.pictures import start, svg
from explainer.render.pictures.digits import STRUCK
from explainer.render.spans import labelled, steps_linked
from tests.support import CORPUS, corpus_guide

MODEL = Model(parse("size 4"))
FRAMES = [svg(MODEL, replace(start(MODEL), conclusions=n), f"frame {n}") for n in range(4)]
FILLER = "Words that take up room. " * 80
GUIDE = f"""# &lt;script&gt;window.ran = 1&lt;/script&gt;
## Rules
{FILLER}

{labelled("## The grid", "grid")}
![The grid](start.svg)
## Steps
{labelled("## The opening", "group")}
{labelled("### 1. First ★", "key step", 1)}
Look at r2c3, then at r1c12. {FILLER}

![Step 1](one.svg)

{labelled("### 2. Second", "step", 2)}
{FILLER}

{labelled("## The end", "group")}
{labelled("### 3. Third", "step", 3)}
Uses {steps_linked([1])}. {FILLER}

{labelled("## Solution", "solution")}
![The solution](end.svg)
"""
LESSON = """# A lesson
### Exercise 1
![a](start.svg)
### Exercise 2
What is r1c2?

![b](one.svg)

<details><summary>Answer</summary>

It is **4**.

</details>
"""
DRAFT = """# Mine
```puzzle
size 4
thermo r1c1..r1c4
cage 7 r2c1 r2c2
greater r2c1 r2c2
given r3c1 2
given r3c3 4
given r2c3 2
given r3c4 3
```
## Solution
<!-- a private

note -->
1. The thermometer first. <!-- private too -->

   ```claim
   r1c2 = 2
   ```
"""
PICTURES = {"start.svg": FRAMES[0], "one.svg": FRAMES[1], "end.svg": svg(MODEL, start(MODEL), "solved")}
PLAIN = page(GUIDE, "Title", PICTURES, FRAMES)


@cache
def corpus(name):
    """A real guide, and its page."""
    guide, pictures = corpus_guide(name), {}
    markdown = to_markdown(guide, lambda name, picture: pictures.update({name: picture}) or name, for_page=True)
    return guide, page(markdown, "Title", pictures, frames(guide.model, guide.steps, Deadline()))


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request):
    with running(request.param) as driver:
        yield driver


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a page, and afterwards checks that it fetched nothing and raised nothing."""
    numbers = count()

    def open_page(html=PLAIN, anchor="", size=DESK):
        (file := tmp_path / f"{next(numbers)}.html").write_text(html, "utf-8")
        return Tab(browser, file.as_uri() + anchor, size)

    yield open_page
    assert browser.execute_script("return [faults, performance.getEntriesByType('resource')]") == [[], []]


def state(tab):
    """The address, the grid, and how many steps show."""
    tab.settle()
    return *tab.js("return [location.hash, board.querySelector('title').textContent]"), len(tab.each("section.step"))


def lit(tab):
    return tab.each("#board .lit", "`r${e.y.baseVal.value / 100 + 1}c${e.x.baseVal.value / 100 + 1}`")


def writing(tab):
    """For each cell of the grid that has any, the words in it and whether each is struck."""
    found = {}
    place = "[e.x.baseVal[0].value, e.y.baseVal[0].value, e.textContent, e.getAttribute('fill')]"
    for x, y, words, colour in tab.each("#board g text", place):
        found.setdefault((y // 100, x // 100), []).append((words, colour == STRUCK))
    return found


def test_steps_appear_as_they_are_asked_for_and_the_grid_follows(opened):
    tab = opened()
    assert tab.each("h1") == ["<script>window.ran = 1</script>"] and tab.js("return window.ran") is None
    assert state(tab) == ("", "frame 0", 0)
    tab.press("RIGHT")
    tab.click("#next")
    assert state(tab) == ("#step-2", "frame 2", 2) and tab.each(".group h2") == ["The opening"]
    tab.press("LEFT")
    assert state(tab) == ("#step-1", "frame 1", 2)
    tab.click("#more")
    assert state(tab) == ("#step-3", "frame 3", 3) and not tab.each(".solution")
    tab.click("#next")
    assert state(tab) == ("#end", "solved", 3) and tab.each(".solution") and tab.each("#next", "e.disabled") == [True]
    tab.click("#step-2 h3")
    assert state(tab) == ("#step-2", "frame 2", 3)


def test_the_address_follows_the_step_through_reload_back_and_a_shared_link(opened):
    tab = opened()
    tab.press("RIGHT", "RIGHT", "RIGHT", "LEFT")
    tab.driver.refresh()
    assert state(tab) == ("#step-2", "frame 2", 3) and 0 <= tab.box("#step-2")["top"] < 200
    for expected in [
        ("#step-3", "frame 3", 3),
        ("#step-2", "frame 2", 3),
        ("#step-1", "frame 1", 3),
        ("", "frame 0", 3),
    ]:
        tab.driver.back()
        assert state(tab) == expected
    tab = opened(anchor="#step-2", size=PHONE)
    assert state(tab) == ("#step-2", "frame 2", 2)
    assert 0 <= tab.box("#step-2")["top"] - tab.box("aside")["bottom"] < 20
    tab.js("location.hash = '#step-3'")
    assert state(tab) == ("#step-3", "frame 3", 3)
    assert state(opened(anchor="#step-99"))[1:] == ("frame 0", 0)


def test_step_numbers_are_links_and_back_returns_from_them(opened):
    tab = opened(corpus("odds-and-addends")[1])
    tab.click("details summary")
    tab.js("document.querySelector('details a').scrollIntoView({block: 'center'})")
    (target, *_), place = tab.each("details a", "e.hash"), tab.js("return scrollY")
    tab.click("details a")
    assert state(tab)[:2] == (target, f"Step {target.removeprefix('#step-')}")
    tab.driver.back()
    assert state(tab)[0] == "" and tab.js("return scrollY") == place
    tab.click("#all")
    (target, source), *_ = tab.each(".step a", "[e.hash, e.closest('section').id]")
    tab.click(".step a")
    assert state(tab)[0] == target and 0 <= tab.box(target)["top"] < DESK[1]
    tab.driver.back()
    assert state(tab)[0] == f"#{source}"
    tab.js("for (const link of document.querySelectorAll('main a, #more')) link.replaceWith('link')")
    assert not re.findall(r"[Ss]teps? \d.*", tab.one("main").text)


@pytest.mark.parametrize("size", [DESK, PHONE], ids=["desk", "phone"])
def test_showing_and_hiding_all_steps_keeps_the_readers_place(opened, size):
    tab = opened(anchor="#step-1", size=size)
    top = tab.box("#step-1")["top"]
    for shown in (3, 1, 3):
        tab.press("a")
        assert state(tab) == ("#step-1", "frame 1", shown) and tab.box("#step-1")["top"] == pytest.approx(top, abs=1)
    tab.js("scrollBy(0, arguments[0])", tab.box("#step-2")["top"] - 10)
    tab.click("#all")
    assert state(tab) == ("#step-2", "frame 2", 2) and tab.box("#step-2")["top"] == pytest.approx(10, abs=1)


def test_the_first_screen_spoils_nothing(opened):
    guide, html = corpus("fog-6x6")
    tab = opened(html)
    secrets = ["Break-in", "r4c6", guide.steps[1].technique]
    assert not [secret for secret in secrets if secret in tab.js("return document.body.innerText")]
    assert not [words for (row, _), words in writing(tab).items() if 0 <= row < 6 and words[0][0].isdigit()]
    for summary in tab.driver.find_elements("css selector", "summary"):
        summary.click()
    assert all(secret in tab.js("return document.body.innerText") for secret in secrets[:2])


def test_the_link_to_play_shows_at_once_and_the_solution_code_only_at_the_end(opened, tmp_path):
    file = tmp_path / "guide.html"
    CliRunner().invoke(main, ["explain", str(CORPUS / "crossed-wires.puzzle"), "--code", "row 4", "-o", str(file)])
    tab = opened(file.read_text("utf-8"))
    assert tab.each("header a", "e.hostname") == ["sudokupad.app"] and "123465" not in tab.each("code")
    tab.click("#all")
    assert "123465" in tab.each(".solution code")


def test_the_grid_shows_what_each_step_places_and_strikes_out(opened):
    guide, html = corpus("kropki-6x6")
    tab, strikes = opened(html), 0
    for step in guide.steps:
        tab.press("RIGHT")
        written = writing(tab)
        assert all(written[divmod(cell, 6)][0] == (str(digit), False) for cell, digit in step.placed.items())
        for part in (part for part in step.parts if not part.routine):
            for cell, mask in part.inference.conclusions.items():
                struck = "".join(words for words, out in written[divmod(cell, 6)] if out)
                lost = {str(d) for d in range(1, 7) if (part.before.domains[cell] & ~mask) >> d & 1}
                assert lost <= set(struck)
                strikes += len(lost)
    assert strikes > 10


def test_an_outside_clue_is_ringed_in_the_step_that_reads_it(opened):
    guide, html = corpus("seen-from-outside")
    step, line = next(
        (step, *lines)
        for step in guide.steps
        if len(lines := {n for part in step.parts for c in part.inference.cites for n in c.source.lines}) == 1
    )
    (clue,) = (clue for clue in guide.puzzle.clues if clue.line == line)
    tab = opened(html, f"#step-{step.number}")
    rings = tab.each("#board path[stroke-dasharray='0 12']", "e.getBoundingClientRect().toJSON()")
    clues = tab.each("#board svg > text", "[e.textContent, e.getBoundingClientRect().toJSON()]")
    ringed = [
        words
        for words, box in clues
        for ring in rings
        if ring["left"] < box["left"] < box["right"] < ring["right"]
        and ring["top"] < box["bottom"] - 9 < ring["bottom"]
    ]
    assert [words[1:] for words in ringed] == [str(clue.numbers[0])] and len(clues) > 5


def test_it_fits_320_pixels_with_pencil_marks_that_can_be_read(opened):
    tab = opened(corpus("classic-wings")[1], size=PHONE)
    tab.js("for (const e of [document.documentElement, board]) e.style.scrollbarWidth = 'none'")  # as on a phone
    sizes = []
    while tab.each("#next", "e.disabled") == [False]:
        tab.press("RIGHT")
        digits = "/^[0-9]+$/.test(e.textContent) && !e.closest('[font-weight], [aria-label=Key]')"
        sizes += tab.each("#board g text", f"{digits} && parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a")
        assert tab.box(".current")["top"] - tab.box("aside")["bottom"] >= 0 and tab.box(".current")["top"] < 420
    assert 10 <= min(filter(None, sizes)) < 13
    assert max(tab.each("nav *, main *", "e.getBoundingClientRect().right")) <= 320
    assert tab.js("return [innerWidth, document.documentElement.scrollWidth]") == [320, 320]


def test_a_name_lights_its_cells_by_pointer_touch_and_keyboard(opened):
    tab = opened(anchor="#step-1")
    tab.hover(".cell")
    assert lit(tab) == ["r2c3"]
    tab.hover("#next")
    assert lit(tab) == []
    tab = opened(size=PHONE)
    tab.press("RIGHT", "TAB")
    assert lit(tab) == ["r2c3"]
    tab.press("TAB", "ENTER")
    assert lit(tab) == ["r1c1", "r1c2"] and tab.each("[aria-pressed=true]") == ["r1c12"]
    tab.press("ESCAPE")
    assert lit(tab) == []
    tab.tap(".cell")
    assert lit(tab) == ["r2c3"]


def test_each_kind_of_mark_differs_from_the_rest_in_black_and_white(opened):
    blank, given = start(MODEL), Model(parse("size 4\ngiven r2c2 3"))
    cell = mask_of([5])
    digit = replace(blank, known=start(given).known, placed=cell)
    pair = replace(blank, known=[*blank.known[:5], 0b11000, *blank.known[6:]], pencil=cell)
    figures = [
        *(replace(blank, **change) for change in ({}, {"premises": cell}, {"conclusions": cell})),
        *(replace(blank, colours=groups) for groups in (((5,),), ((0,), (5,)))),
        *(digit, replace(digit, fresh=cell), pair, replace(pair, removed={5: 0b11000})),
    ]
    pictures = [*(svg(MODEL, figure) for figure in figures), svg(given, start(given))]
    tinted = svg(MODEL, blank).replace("</svg>", '<path d="M120,120h60v60h-60z" fill="#ffdf5e" opacity=".45"/></svg>')
    crops = "".join(
        f"<div style='width:52px;height:52px;overflow:hidden'><div style='margin:-74px'>{picture}</div></div>"
        for picture in (*pictures, tinted)
    )
    tab = opened(f"<!doctype html><style>svg {{ filter: grayscale(1) brightness(.75) contrast(999) }}</style>{crops}")
    *shots, only_hue = (crop.screenshot_as_png for crop in tab.driver.find_elements("css selector", "body > div"))
    assert only_hue == shots[0] and len(set(shots)) == len(shots)


def test_print_has_every_step_and_fold_and_no_button(opened):
    tab = opened(corpus("fog-6x6")[1])
    tab.js("""
        for (const rule of document.styleSheets[0].cssRules) {
          if (rule.media) rule.media.mediaText = rule.media.mediaText === "print" ? "all" : "not all";
        }
        dispatchEvent(new Event("beforeprint"));""")
    assert len(tab.each(".step")) == len(corpus("fog-6x6")[0].steps) and tab.each(".solution svg")
    assert not tab.each("button, details:not([open])")


def test_a_lesson_needs_no_frames(opened):
    tab = opened(page(LESSON, "Title", PICTURES))
    assert not tab.each("button, strong")
    tab.click("summary")
    assert tab.each("strong") == ["4"]
    tab.hover(".cell")
    assert tab.each("svg", "e.querySelectorAll('.lit').length") == [0, 1]


def test_without_its_script_the_whole_guide_shows_and_links_work(opened):
    tab = opened(PLAIN.replace("<script>", "<script type='text/plain'>"))
    assert len(tab.each(".step")) == 3 and not tab.each("button")
    tab.click("#step-3 a")
    assert tab.each(":target", "e.id") == ["step-1"]


def test_the_grid_follows_the_steps_of_a_filled_draft(opened, tmp_path):
    file = tmp_path / "draft.html"
    assert CliRunner().invoke(main, ["fill", "-", "-o", str(file)], input=DRAFT).output == ""
    tab = opened(html := file.read_text("utf-8"))
    shown = tab.one("main").text
    assert "The thermometer first." in shown and "Step 2." in shown
    assert "private" not in html and "<!--" not in shown and "size 4" not in shown
    tab.press("RIGHT")
    assert tab.one("li section.current").text.startswith("Step 1.") and state(tab)[:2] == ("#step-1", "Step 1")
    tab.press("a")
    assert "Step 1." in tab.one("main").text and "Step 2." not in tab.one("main").text
    tab.click("#more")
    assert "Step 2." in tab.one("main").text
