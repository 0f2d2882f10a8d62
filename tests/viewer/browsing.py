"""What a visitor does, in Playwright."""

import json
import os
import shutil

import pytest
from oracle import check
from playwright.sync_api import expect

import knighttour as kt

RED, GREEN, BLUE = [208, 49, 45], [23, 138, 60], [22, 99, 214]

# How many of a square's pixels have exactly this colour.
PIXELS = """([square, colour]) => {
  const view = page.views[0];
  view.paint();
  const [x, y] = view.centre(square), half = view.cell * 0.47;
  const { data } = view.pen.getImageData(x - half, y - half, 2 * half, 2 * half);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) count += colour.every((c, n) => data[at + n] === c);
  return count;
}"""


def program(*names):
    """CI must run what others may skip."""
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this needs {names[0]} on PATH")
    return path


def shows(tab, text, where="#status"):
    expect(tab.locator(where).first).to_contain_text(text)


def visit(tab, viewer, *arguments):
    process, address = viewer(*arguments)
    tab.goto(address)
    shows(tab, "Step")
    return process


def press(tab, name):
    button = tab.get_by_role("button", name=name, exact=True)
    (button.tap if tab.evaluate("navigator.maxTouchPoints") else button.click)()


def click_square(tab, square):
    x, y = tab.evaluate("(square) => page.views[0].centre(square)", square)
    canvas = tab.locator("canvas").first
    (canvas.tap if tab.evaluate("navigator.maxTouchPoints") else canvas.click)(
        position={"x": x, "y": y}
    )


def until(tab, condition):
    for _ in range(400):
        if tab.evaluate(condition):
            return
        tab.wait_for_timeout(50)
    pytest.fail(f"never true: {condition}")


def resize(tab, size):
    tab.fill("#size", size)
    tab.press("#size", "Enter")


def choose(tab, name):
    tab.get_by_label(name, exact=True).check()


def address_of(base, **values):
    return base + "#" + "&".join(f"{name}={json.dumps(value)}" for name, value in values.items())


def new_puzzle(tab, side):
    """Its board, and its solution."""
    press(tab, "New puzzle")
    until(tab, "page.game?.request.clues.length > 0")
    clues = {step: tuple(square) for step, *square in tab.evaluate("page.game.request.clues")}
    board = kt.Board(side, clues=clues)
    return board, list(check(kt.solve(board), side, side, clues=clues))
