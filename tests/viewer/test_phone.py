"""The viewer by touch, on a small screen."""

import pytest
from browsing import click_square, new_puzzle, press, shows, until
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

COVERING = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const found = [top + 3, bottom - 3].map((y) => document.elementFromPoint((left + right) / 2, y));
  return found.filter((other) => other !== element).map((other) => other.outerHTML.slice(0, 60));
}"""
# What a paint writes, with each text's size in pixels.
WRITTEN = """() => {
  const [{ pen }, sizes] = [page.views[0], {}];
  pen.fillText = (text) => (sizes[text] = Number(pen.font.match(/([\\d.]+)px/)[1]));
  page.views[0].paint();
  delete pen.fillText;
  return sizes;
}"""


@pytest.fixture
def screen():
    return {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}


@pytest.mark.parametrize("size", [(375, 553), (360, 700), (740, 360)])
def test_the_board_the_status_and_the_buttons_all_show(tab, begin, size):
    tab.set_viewport_size({"width": size[0], "height": size[1]})
    for mode, button in ("tour", "#start"), ("race", "#start"), ("play", "#hint"):
        begin(mode=mode)
        for part in button, "#status", "canvas":
            expect(tab.locator(part).first).to_be_in_viewport(ratio=1)
            assert tab.locator(part).first.evaluate(COVERING) == []
        assert tab.evaluate("document.documentElement.scrollWidth") <= size[0]
        until(tab, f"page.views[0].cell * 8 > {120 if size[1] == 553 else 180}")


def test_a_puzzle_by_touch(tab, begin):
    begin()
    tab.fill("#size", "5")
    _, solution = new_puzzle(tab, 5)
    expect(tab.locator("canvas").first).to_be_in_viewport(ratio=1)
    tab.fill("#entering", "1")
    for square in solution:
        click_square(tab, square)
    shows(tab, "You win!")
    press(tab, "Back")
    shows(tab, "24 of 25", "figcaption")
    tab.go_back()
    shows(tab, "Step 1 of 25")
    tab.go_forward()
    press(tab, "Redo")
    shows(tab, "You win!")


def test_clues_can_be_read(tab, begin):
    begin(size=[13, 13])
    board, _ = new_puzzle(tab, 13)
    sizes = tab.evaluate(WRITTEN)
    assert min(sizes[str(step)] for step in board.clues) >= 9


def test_two_fingers_zoom(tab, begin):
    begin(size=[20, 20])
    touch = tab.context.new_cdp_session(tab)
    for kind, gap in ("touchStart", 20), ("touchMove", 60), ("touchEnd", 0):
        fingers = [{"x": 180 + way * gap, "y": 200, "id": way + 1} for way in (-1, 1) if gap]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    until(tab, "page.views[0].cell > 2 * page.views[0].smallestCell")
    assert tab.evaluate("page.settings.values.start") is None


@pytest.mark.parametrize("size", [(375, 553), (740, 360), (800, 700)])
def test_a_long_reason_is_whole(tab, begin, size):
    tab.set_viewport_size({"width": size[0], "height": size[1]})
    begin(size=[7, 7], closed=True)
    shows(tab, "25 and 24 squares", "#message")
    expect(tab.locator("#reason")).to_be_in_viewport(ratio=1)
    press(tab, "Show the longest path")
    shows(tab, "48 squares, optimal", "figcaption")
