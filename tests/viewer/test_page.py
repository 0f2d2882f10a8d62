"""The viewer's page, in the Chromium on PATH."""

import pytest
from browsing import BLUE, GREEN, PIXELS, RED, click_square, press, resize, shows, until, visit
from oracle import check
from playwright.sync_api import expect
from surfaces import Surface

import knighttour as kt


def play_from_the_corner(tab, piece, wrong, right, name):
    tab.locator("#mode label", has_text="Play").click()
    shows(tab, "Choose a square")
    click_square(tab, [0, 0])
    click_square(tab, wrong)
    shows(tab, f"not a {piece}'s move", "main")
    click_square(tab, right)
    shows(tab, f"Step 2: the {piece} is on {name}")
    press(tab, "Finish it")
    shows(tab, "complete")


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


@pytest.mark.slow
def test_next_tour_goes_through_every_start_that_has_one(tab, viewer):
    visit(tab, viewer, "3x4")
    for name in "d3", "a2", "d2", "a1", "d1", "a3":
        press(tab, "Next Tour")
        shows(tab, f"starts on {name}")


def test_clicks_choose_and_explain(tab, viewer):
    visit(tab, viewer, "5")
    until(tab, "page.hatching.squares.length === 12")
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


@pytest.mark.slow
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


@pytest.mark.slow
def test_by_keyboard_alone(tab, viewer):
    visit(tab, viewer)
    for key, step in ("End", 64), ("ArrowLeft", 63), ("Home", 1), ("ArrowRight", 2):
        tab.keyboard.press(key)
        shows(tab, f"Step {step} of")
    for key in "Tab", "Tab", "Tab", "Tab", "ArrowDown", "ArrowRight", "Enter":
        tab.keyboard.press(key)
    shows(tab, "starts on b7")


@pytest.mark.slow
def test_a_race_agrees_with_the_stats(tab, viewer):
    visit(tab, viewer, "6x5")
    tab.get_by_label("Race").check()
    shows(tab, "Plain DFS has 1 of 30")
    tab.fill("#speed", "50")
    press(tab, "Start")
    slow, quick = (kt.solve(6, 5, method=method).stats.nodes for method in ("dfs", "heuristic"))
    shows(tab, f"Heuristic DFS wins with {quick} nodes. Plain DFS took {slow:,} nodes.")
    shows(tab, "Heuristic", ".winner")
    for caption, method in zip(tab.locator("figcaption").all(), ["dfs", "heuristic"], strict=True):
        stats = kt.solve(6, 5, method=method).stats
        expect(caption).to_contain_text(f"{stats.nodes:,} nodes, {stats.backtracks:,} backtracks")
    press(tab, "Back")
    shows(tab, f"wins with {quick} nodes. Plain DFS has tried {slow - 1:,}")
    tab.keyboard.press("Home")
    shows(tab, "Plain DFS has 1 of 30")


@pytest.mark.slow
def test_a_large_board_is_fetched_by_the_window(tab, viewer):
    visit(tab, viewer, "100000")
    press(tab, "Find knight")
    until(tab, "page.players[0].tile?.skip === 1")
    tile = tab.evaluate("({ ...page.players[0].tile, steps: [...page.players[0].tile.steps] })")
    part = kt.solve(100_000).window(
        slice(tile["top"], tile["bottom"]), slice(tile["left"], tile["right"])
    )
    assert tile["steps"] == part.ravel().tolist() and part.size < 2000


@pytest.mark.slow
def test_a_puzzle_at_phone_width_in_the_dark(tab, viewer, tmp_path):
    (tmp_path / "puzzle").write_text("1..\n.#.\n.2.")
    tab.set_viewport_size({"width": 360, "height": 700})
    tab.emulate_media(color_scheme="dark")
    visit(tab, viewer, "--board", str(tmp_path / "puzzle"))
    press(tab, "Next Move")
    shows(tab, "Step 2 of 8: a3 → b1")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    assert tab.evaluate(PIXELS, [(1, 1), [8, 9, 11]]) > 1000


@pytest.mark.slow
def test_the_html_file_plays_offline(tab, tmp_path):
    tour, requests = check(kt.solve(6, start="c3"), 6, 6), []
    tour.save(tmp_path / "tour.html")
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto((tmp_path / "tour.html").as_uri())
    press(tab, "Next Move")
    shows(tab, f"Step 2 of 36: c3 → {tour.render('moves').split()[1]}")
    assert tab.evaluate(PIXELS, [tour[1], BLUE]) > 1000 and len(requests) == 1
    expect(tab.locator("#exit")).to_be_hidden()


def test_the_html_file_tells_skipped_squares_from_holes(tab, tmp_path):
    path = kt.solve(kt.Board(7, holes=[(3, 4), (4, 4)]), closed=True, longest=True)
    path.save(tmp_path / "path.html")
    tab.goto((tmp_path / "path.html").as_uri())
    shows(tab, "closed path that skips 1 square", "body")
    shows(tab, "Step 1 of 46")
    assert tab.evaluate(PIXELS, [path.skipped[0].tolist(), [0, 168, 120]]) > 50
    assert tab.evaluate(PIXELS, [(3, 4), [0, 168, 120]]) == 0


@pytest.fixture
def puzzle(tmp_path):
    board = kt.Board(6, clues={1: "c3", 12: kt.solve(6, start="c3")[11]})
    board.save(tmp_path / "puzzle.txt")
    return "--board", str(tmp_path / "puzzle.txt")


@pytest.mark.slow
def test_the_address_keeps_the_work(tab, viewer):
    visit(tab, viewer)
    resize(tab, "6")
    shows(tab, "of 36")
    tab.check("#closed")
    click_square(tab, (2, 2))
    shows(tab, "starts on c4")
    tab.get_by_label("Search").check()
    tab.reload()
    shows(tab, "placed c4")
    expect(tab.locator("#closed")).to_be_checked()
    expect(tab.locator("#method")).to_have_value("heuristic")
    for _ in range(3):
        tab.go_back()
    shows(tab, "Step 1 of 36: the knight starts on a6")
    expect(tab.locator("#closed")).not_to_be_checked()
    tab.goto(tab.url.split("#")[0] + '#size=[0,"x"]&holes=7&mode={&toString=1')
    shows(tab, "of 64")


@pytest.mark.slow
def test_clues_outlive_slips(tab, viewer, puzzle):
    visit(tab, viewer, *puzzle)
    press(tab, "Clear ends and holes")
    resize(tab, "3")
    shows(tab, "clues are set aside", "#waiting")
    resize(tab, "6")
    shows(tab, "starts on c3")
    for slip in lambda: press(tab, "Next Tour"), lambda: click_square(tab, (0, 0)):
        slip()
        expect(tab.locator("#message")).to_be_visible()
        shows(tab, "starts on c3")
        press(tab, "Restart")
        expect(tab.locator("#message")).to_be_hidden()
    assert len(tab.evaluate("page.settings.request.clues")) == 2


@pytest.mark.slow
def test_a_forgotten_tour_or_search_is_asked_for_again(tab, viewer):
    visit(tab, viewer, "5", "--method", "dfs")
    crowd = "name => Promise.all(Array.from({length: 17}, () => call(name, page.settings.request)))"
    tab.evaluate(crowd, "solve")
    with tab.expect_download() as download:
        press(tab, "Download")
    check(kt.load(download.value.path()), 5, 5)
    tab.get_by_label("Search").check()
    shows(tab, "placed a5")
    tab.evaluate(crowd, "search")
    tab.fill("#speed", "50")
    press(tab, "Start")
    shows(tab, "found a tour")
    shows(tab, f"{kt.solve(5, method='dfs').stats.nodes:,} nodes", "figcaption")
    with tab.expect_download() as download:
        press(tab, "Download")
    assert kt.load(download.value.path()) == kt.solve(5, method="dfs")


@pytest.mark.slow
def test_a_message_does_not_move_the_board(tab, viewer):
    visit(tab, viewer)
    before = tab.locator("canvas").first.bounding_box()
    tab.get_by_label("A hole").check()
    for square in (0, 0), (6, 6):
        click_square(tab, square)
    shows(tab, "colour", "#message")
    assert tab.locator("canvas").first.bounding_box() == before


@pytest.mark.parametrize(
    ("limit", "ending", "figures"),
    [
        ([], "tried everything", "8,925 nodes, 8,925 backtracks"),
        (["--max-nodes", "300"], "gave up at the node limit", ": 300 nodes"),
    ],
)
@pytest.mark.slow
def test_a_search_that_finds_nothing(tab, viewer, limit, ending, figures):
    tab.goto(viewer("3x7", "--method", "dfs", "--start", "1,3", *limit)[1] + '#mode="search"')
    shows(tab, "placed d2")
    tab.fill("#speed", "50")
    press(tab, "Start")
    shows(tab, ending)
    shows(tab, figures, "figcaption")


@pytest.mark.slow
def test_start_waits_for_a_typed_size_and_keys_work_after_clicks(tab, viewer):
    visit(tab, viewer)
    tab.fill("#size", "10")
    press(tab, "Start")
    until(tab, "page.players[0]?.tour.length === 100 && page.players[0].position > 1")
    tab.keyboard.press(" ")
    until(tab, "!page.playing")
    tab.get_by_label("Search").check()
    shows(tab, "Step 1: placed")
    tab.keyboard.press("ArrowRight")
    shows(tab, "Step 2: placed")


@pytest.mark.slow
def test_next_tour_moves_on_after_giving_up(tab, viewer):
    tab.goto(viewer("8", "--method", "dfs", "--max-nodes", "1000")[1])
    for col in 1, 2:
        shows(tab, "pruned DFS finds", "#message")
        press(tab, "Next Tour")
        until(tab, f"String(page.settings.values.start) === '0,{col}'")


@pytest.mark.slow
def test_clues_are_marked_on_small_squares(tab, viewer, tmp_path):
    kt.Board(40, clues={500: kt.solve(40)[499]}).save(tmp_path / "puzzle.txt")
    visit(tab, viewer, "--board", str(tmp_path / "puzzle.txt"))
    assert tab.evaluate(PIXELS, [kt.solve(40)[499], [35, 38, 43]]) > 20


@pytest.mark.slow
def test_the_view_follows_the_knight_at_top_speed(tab, viewer):
    visit(tab, viewer, "1000")
    press(tab, "Find knight")
    tab.check("#follow")
    tab.fill("#speed", "50")
    press(tab, "Start")
    seen = "(at => at && page.views[0].shows(at))(page.players[0].marks().current)"
    until(tab, f"page.playing && page.players[0].position > 50000 && {seen}")
    press(tab, "Stop")
    tab.locator("canvas").first.focus()
    assert tab.evaluate("page.views[0].shows(page.views[0].cursor)")


@pytest.mark.slow
def test_exit_during_a_solve(tab, viewer):
    process, address = viewer("10", "--method", "dfs")
    tab.goto(address)
    shows(tab, "Solving")
    press(tab, "Exit")
    shows(tab, "has stopped")
    assert process.wait(30) == 0


@pytest.mark.slow
def test_a_wrap_and_several_leaps(tab, viewer, downloaded, tmp_path):
    gnu = [(1, 2), (1, 3)]
    visit(tab, viewer, "5x7", "--wrap", "torus", "--closed")
    shows(tab, "5 × 7 torus, closed", "figcaption")
    Surface(5, 7, wrap="torus").check(downloaded("grid"), closed=True)
    tab.locator("#leaper").select_option(label="gnu")
    tab.locator("#wrap").select_option("mobius")
    tab.reload()
    shows(tab, "the gnu starts")
    tour = Surface(5, 7, gnu, "mobius").check(downloaded("html"), closed=True)

    tab.locator("#mode label", has_text="Search").click()
    shows(tab, "placed a5, with 8 candidates")
    play_from_the_corner(tab, "gnu", wrong=[1, 5], right=[3, 5], name="f2")
    assert Surface(5, 7, gnu, "mobius").check(downloaded("json"), closed=True)[1] == (3, 5)

    tab.goto((tmp_path / "tour.html").as_uri())
    shows(tab, "5 × 7 Mobius strip, closed", "figcaption")
    assert tab.evaluate("[...page.players[0].tour.path]") == tour.path.ravel().tolist()


@pytest.mark.slow
def test_another_leaper_and_a_symmetry(tab, viewer, downloaded, tmp_path):
    visit(tab, viewer, "10", "--leaper", "zebra")
    shows(tab, "Zebra's tour", "h1")
    check(downloaded("grid"), 10, 10, leaper=(2, 3))
    tab.locator("#leaper").select_option(label="giraffe")
    tab.locator("#symmetry").select_option("quarter-turn")
    tab.reload()
    shows(tab, "the giraffe starts")
    assert "quarter-turn" in check(downloaded("html"), 10, 10, leaper=(1, 4)).symmetries

    play_from_the_corner(tab, "giraffe", wrong=[1, 2], right=[1, 4], name="e9")
    assert check(downloaded("json"), 10, 10, leaper=(1, 4))[1] == (1, 4)

    tab.goto((tmp_path / "tour.html").as_uri())
    shows(tab, "Giraffe's tour", "h1")
    until(tab, "page.players[0].tour.closed")
