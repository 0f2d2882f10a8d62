"""The page has one state, which no slip, reload or late answer spoils."""

import pytest
from browsing import choose, click_square, new_puzzle, press, resize, shows, until, visit
from oracle import check
from playwright.sync_api import expect

import knighttour as kt

pytestmark = pytest.mark.slow
SEEN = "[page.views.map(({cell, x, y}) => [cell, x, y].map(Math.round)), page.hatching.squares]"


def test_a_game_outlives_back_and_other_boards(tab, begin):
    begin()
    resize(tab, "5")
    choose(tab, "Play")
    for square in list(kt.solve(5))[:9]:
        click_square(tab, square)
    tab.go_back()
    shows(tab, "Step 1 of 25")
    choose(tab, "Play")
    shows(tab, "9 of 25", "figcaption")
    resize(tab, "6")
    shows(tab, "0 of 36", "figcaption")
    tab.reload()
    resize(tab, "5")
    shows(tab, "9 of 25", "figcaption")


def test_an_address_brings_its_own_game(tab, begin, browser):
    begin(mode="play", size=[5, 5], played=[[0, 0], [1, 2]])
    click_square(tab, (0, 4))
    shows(tab, "Step 3: the knight is on e5")
    other = browser.new_page()
    other.goto(tab.url)
    shows(other, "Step 3: the knight is on e5")
    other.close()
    begin(mode="play", size=[5, 5], played=[[2, 2]])
    shows(tab, "Step 1: the knight is on c3")


@pytest.mark.parametrize("exits_too", [True, False])
def test_exit_in_another_tab(tab, viewer, browser, exits_too):
    process, second = visit(tab, viewer), browser.new_page()
    second.goto(tab.url)
    shows(second, "Step 1")
    press(tab, "Exit")
    assert process.wait(30) == 0
    if exits_too:
        press(second, "Exit")
    click_square(second, (2, 2))
    shows(second, "The viewer has stopped")
    expect(second.locator("#working")).to_be_hidden()
    second.close()


def test_a_typed_size_counts_without_enter(tab, begin):
    begin(format="json")
    tab.fill("#size", "6")
    with tab.expect_download() as download:
        press(tab, "Download")
    assert download.value.suggested_filename == "tour-6x6.json"
    check(kt.load(download.value.path()), 6, 6)
    tab.fill("#size", "7")
    press(tab, "Next Tour")
    shows(tab, "Step 1 of 49: the knight starts on c7")
    tab.fill("#size", "5")
    assert kt.grade(new_puzzle(tab, 5)[0]) == "medium"


@pytest.mark.parametrize(("text", "words"), [("six", "like 8 or 5x6"), ("100", "limit of 4,096")])
def test_a_refused_size_stops_the_action(tab, begin, text, words):
    begin(mode="play")
    tab.fill("#size", text)
    press(tab, "New puzzle")
    shows(tab, words, "#message")
    tab.wait_for_timeout(200)
    assert not tab.evaluate("page.settings.values.clues")


def test_a_late_puzzle_is_dropped(tab, begin):
    held = []
    tab.route("**/api/puzzle", lambda route: held.append(route))
    begin(mode="play", size=[32, 32])
    press(tab, "New puzzle")
    shows(tab, "Making a puzzle")
    expect(tab.locator("#working")).to_be_visible()
    with tab.expect_request("**/api/leave"):
        resize(tab, "8")
    for square in (0, 0), (1, 2):
        click_square(tab, square)
    held[0].fulfill(json={"clues": [[5, 3, 3]]})
    tab.wait_for_timeout(200)
    shows(tab, "2 of 64", "figcaption")
    assert not tab.evaluate("page.settings.values.clues")


def test_one_pass_and_its_download_agree(tab, begin, downloaded):
    begin(mode="search", search="warnsdorff", size=[3, 4], holes=[[0, 3], [1, 1]])
    tab.keyboard.press("End")
    shows(tab, "got stuck")
    shows(tab, "8 nodes, 0 backtracks", "figcaption")
    expect(tab.locator("#download")).to_be_disabled()
    press(tab, "Clear ends and holes")
    tab.keyboard.press("End")
    shows(tab, "found a tour")
    shown = tab.evaluate("page.players[0].path.map(({ square }) => square)")
    assert check(downloaded("json"), 3, 4).path.tolist() == shown


def test_a_race_gives_its_winners_tour_and_both_depths(tab, begin, downloaded):
    begin(mode="race", size=[5, 5])
    tab.keyboard.press("End")
    shows(tab, "Plain DFS took")
    assert (
        check(downloaded("json"), 5, 5)
        == kt.solve(5, method="heuristic")
        != kt.solve(5, method="dfs")
    )
    wanted = [kt.nodes_by_depth(5, method=method) for method in ("dfs", "heuristic")]
    assert tab.evaluate("page.players.map(({ byDepth }) => [...byDepth])") == wanted
    assert f": {max(wanted[0]):,} nodes" in tab.locator("#depths").get_attribute("aria-label")
    expect(tab.locator("#depths")).to_be_visible()


@pytest.mark.parametrize("mode", ["tour", "race"])
def test_reloading_and_the_same_size_change_nothing(tab, begin, mode):
    begin(mode=mode, size=[7, 7])
    tab.fill("#speed", "40")
    choose(tab, "A hole")
    press(tab, "Zoom in")
    press(tab, "Start")
    until(tab, "page.players[0].position > 40")
    press(tab, "Stop")
    press(tab, "Back")
    until(tab, "page.hatching.area?.top === page.views[0].visible().top")
    status, seen = tab.inner_text("#status"), tab.evaluate(SEEN)
    assert seen[1] and not tab.evaluate("page.views[0].fitted")
    for repeat in lambda: resize(tab, "7"), tab.reload:
        repeat()
        expect(tab.locator("#status")).to_have_text(status)
        until(tab, f"same({SEEN}, {seen})")
        expect(tab.locator("#speed")).to_have_value("40")
        expect(tab.get_by_label("A hole")).to_be_checked()


@pytest.mark.parametrize(
    "change",
    [
        lambda tab: resize(tab, "7"),
        lambda tab: tab.select_option("#leaper", label="king"),
        lambda tab: tab.check("#closed"),
    ],
)
def test_clues_are_set_aside_on_another_board(tab, begin, change):
    begin(size=[6, 6])
    board, _ = new_puzzle(tab, 6)
    change(tab)
    shows(tab, "clues are set aside: they are for the knight on 6 × 6, open", "#message")
    shows(tab, "Choose a square to start on")
    choose(tab, "Tour")
    tab.reload()
    press(tab, "Return to that board")
    shows(tab, f"{len(board.clues)} of 36 squares", "figcaption")


def test_a_method_that_does_not_apply_waits(tab, begin):
    begin(size=[10, 10])
    tab.select_option("#method", "blocks")
    choose(tab, "Play")
    tab.select_option("#leaper", label="giraffe")
    choose(tab, "Tour")
    shows(tab, "the giraffe starts")
    expect(tab.locator("#method")).to_have_value("auto")
    tab.select_option("#leaper", label="knight")
    shows(tab, "blocks", "figcaption")


def test_idle_controls_keys_and_limits(tab, begin):
    begin()
    for name in "#ties", "#order":
        expect(tab.locator(name)).to_be_disabled()
    press(tab, "Info")
    press(tab, "Close")
    tab.keyboard.press(" ")
    until(tab, "page.playing && !byId('about').open")
    resize(tab, "1,000,000")
    shows(tab, "of 1,000,000,000,000")
    choose(tab, "A hole")
    click_square(tab, (500_000, 500_000))
    shows(tab, "limit of 4,000,000 squares", "#message")
    choose(tab, "Search")
    shows(tab, "up to 10,000 squares", "#message")
    for name in "#ties", "#order":
        expect(tab.locator(name)).to_be_enabled()
