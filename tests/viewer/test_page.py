"""The viewer's page, in the Chromium on PATH."""

import os
import shutil

import pytest
from oracle import check
from playwright.sync_api import expect, sync_playwright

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


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "browser tests need chromium on PATH"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def tab(browser):
    tab, errors = browser.new_page(viewport={"width": 1280, "height": 800}), []
    expect.set_options(timeout=20_000)
    tab.on("console", lambda message: message.type == "error" and errors.append(message.text))
    tab.on("pageerror", lambda error: errors.append(str(error)))
    yield tab
    assert errors == []
    tab.close()


def shows(tab, text, where="#status"):
    expect(tab.locator(where).first).to_contain_text(text)


def visit(tab, viewer, *arguments):
    process, address = viewer(*arguments)
    tab.goto(address)
    shows(tab, "Step")
    return process


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def click_square(tab, square):
    x, y = tab.evaluate("(square) => page.views[0].centre(square)", square)
    tab.locator("canvas").first.click(position={"x": x, "y": y})


def until(tab, condition):
    for _ in range(400):
        if tab.evaluate(condition):
            return
        tab.wait_for_timeout(50)
    pytest.fail(f"never true: {condition}")


def test_the_six_buttons(tab, viewer):
    process, tour = visit(tab, viewer), check(kt.solve(8), 8, 8)
    names = tour.render("moves").split()

    press(tab, "Info")
    expect(tab.get_by_role("dialog")).to_contain_text("exactly once")
    press(tab, "Close")

    for _ in range(4):
        press(tab, "Next Move")
    shows(tab, f"Step 5 of 64: {names[3]} → {names[4]}")
    for square, colour in (tour[0], RED), (tour[3], GREEN), (tour[4], BLUE), (tour[1], [255] * 3):
        assert tab.evaluate(PIXELS, [square, colour]) > 100
        assert tab.evaluate(PIXELS, [tour[30], colour]) == 0

    press(tab, "Start")
    until(tab, "page.players[0].position > 7")
    press(tab, "Stop")
    stopped = tab.evaluate("page.players[0].position")
    tab.wait_for_timeout(700)
    shows(tab, f"Step {stopped} of")
    assert tab.evaluate(PIXELS, [tour[stopped - 1], BLUE]) > 1000

    press(tab, "Next Tour")
    shows(tab, "starts on b8")
    assert tab.evaluate(PIXELS, [(0, 1), RED]) > 100 > tab.evaluate(PIXELS, [(0, 0), RED])

    press(tab, "Exit")
    shows(tab, "has stopped")
    assert process.wait(30) == 0


def test_next_tour_goes_through_every_start_that_has_one(tab, viewer):
    visit(tab, viewer, "3x4")
    for name in "d3", "a2", "d2", "a1", "d1", "a3":
        press(tab, "Next Tour")
        shows(tab, f"starts on {name}")


def test_clicks_choose_and_explain(tab, viewer):
    visit(tab, viewer, "5")
    until(tab, "page.settings.blocked.length === 12")
    click_square(tab, (0, 1))
    shows(tab, "must start on the colour with 13", "#message")
    click_square(tab, (2, 2))
    shows(tab, "starts on c3")
    tab.get_by_label("The end").check()
    click_square(tab, (4, 4))
    until(tab, "String(page.players[0]?.tour.end) === '4,4'")
    tab.get_by_label("A hole").check()
    for length in 24, 25:
        click_square(tab, (4, 4))
        shows(tab, f"Step 1 of {length}")


def test_settings_and_bad_input(tab, viewer):
    visit(tab, viewer)
    tab.fill("#size", "<img src=x>")
    tab.press("#size", "Enter")
    shows(tab, "'<img src=x>'", "#message")
    assert tab.locator("img").count() == 0
    tab.fill("#size", "3x10")
    tab.press("#size", "Enter")
    shows(tab, "of 30")
    tab.select_option("#method", "pruned")
    tab.check("#closed")
    shows(tab, "3 × 10, closed tour · pruned", "figcaption")
    tab.select_option("#format", "json")
    with tab.expect_download() as download:
        press(tab, "Download")
    check(kt.load(download.value.path()), 3, 10, closed=True)


def test_by_keyboard_alone(tab, viewer):
    visit(tab, viewer)
    for key, step in ("End", 64), ("ArrowLeft", 63), ("Home", 1), ("ArrowRight", 2):
        tab.keyboard.press(key)
        shows(tab, f"Step {step} of")
    for key in "Tab", "Tab", "Tab", "Tab", "ArrowDown", "ArrowRight", "Enter":
        tab.keyboard.press(key)
    shows(tab, "starts on b7")


def test_a_race_agrees_with_the_stats(tab, viewer):
    visit(tab, viewer, "6x5")
    tab.get_by_label("Race").check()
    shows(tab, "Plain DFS has 1 of 30")
    tab.fill("#speed", "50")
    press(tab, "Start")
    shows(tab, "Plain DFS found a tour. Heuristic DFS found a tour.")
    for caption, method in zip(tab.locator("figcaption").all(), ["dfs", "heuristic"], strict=True):
        stats = kt.solve(6, 5, method=method).stats
        expect(caption).to_contain_text(f"{stats.nodes:,} nodes, {stats.backtracks:,} backtracks")
    press(tab, "Back")
    shows(tab, "Plain DFS has 29 of 30")


def test_a_large_board_is_fetched_by_the_window(tab, viewer):
    visit(tab, viewer, "100000")
    press(tab, "Find knight")
    until(tab, "page.players[0].tile?.skip === 1")
    tile = tab.evaluate("({ ...page.players[0].tile, steps: [...page.players[0].tile.steps] })")
    part = kt.solve(100_000).window(
        slice(tile["top"], tile["bottom"]), slice(tile["left"], tile["right"])
    )
    assert tile["steps"] == part.ravel().tolist() and part.size < 2000


def test_a_puzzle_at_phone_width_in_the_dark(tab, viewer, tmp_path):
    (tmp_path / "puzzle").write_text("1..\n.#.\n.2.")
    tab.set_viewport_size({"width": 360, "height": 700})
    tab.emulate_media(color_scheme="dark")
    visit(tab, viewer, "--board", str(tmp_path / "puzzle"))
    press(tab, "Next Move")
    shows(tab, "Step 2 of 8: a3 → b1")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    assert tab.evaluate(PIXELS, [(1, 1), [8, 9, 11]]) > 1000


def test_the_html_file_plays_offline(tab, tmp_path):
    tour, requests = check(kt.solve(6, start="c3"), 6, 6), []
    tour.save(tmp_path / "tour.html")
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto((tmp_path / "tour.html").as_uri())
    press(tab, "Next Move")
    shows(tab, f"Step 2 of 36: c3 → {tour.render('moves').split()[1]}")
    assert tab.evaluate(PIXELS, [tour[1], BLUE]) > 1000 and len(requests) == 1
    expect(tab.locator("#exit")).to_be_hidden()
