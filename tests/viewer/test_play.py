"""Games and puzzles in the viewer."""

import pytest
from browsing import choose, click_square, new_puzzle, press, shows, until
from oracle import check
from playwright.sync_api import expect

import knighttour as kt


def test_playing_with_advice(tab, begin):
    begin(mode="play", size=[3, 4])
    shows(tab, "Choose a square")
    for square in (0, 0), (0, 1):
        click_square(tab, square)
    shows(tab, "not a knight's move")
    tours = [list(check(tour, 3, 4)) for tour in kt.tours(3, 4, start=(0, 0))]
    path = [(0, 0), (2, 1), (0, 2)]
    lost = next(n for n in (1, 2, 3) if all(tour[:n] != path[:n] for tour in tours))
    for square in path[1:]:
        click_square(tab, square)
    tab.reload()
    press(tab, "Can I finish?")
    shows(tab, f"lost at step {lost}")
    press(tab, "Restart")
    click_square(tab, (0, 0))
    press(tab, "Hint")
    shows(tab, "Go to c2")
    press(tab, "Finish it")
    shows(tab, "complete")
    assert [tuple(square) for square in tab.evaluate("page.players[0].path")] in tours
    expect(tab.locator("body")).not_to_have_class("won")


@pytest.mark.slow
def test_a_puzzle_is_solved_from_its_end(tab, begin, downloaded, tmp_path):
    begin(size=[6, 6], closed=True, difficulty="hard")
    board, solution = new_puzzle(tab, 6)
    assert kt.grade(board) == "hard" and tab.get_by_label("Play", exact=True).is_checked()
    click_square(tab, solution[-1])
    for square in solution[::-1]:
        if square not in board.clues.values():
            click_square(tab, square)
    for lasting in lambda: click_square(tab, (0, 0)), tab.reload:
        lasting()
        shows(tab, "You win!")
        expect(tab.locator("body")).to_have_class("won")
    assert list(check(downloaded("svg"), 6, 6, closed=True)) == solution
    assert (tmp_path / "tour.svg").read_text() == kt.solve(board).render("svg")


@pytest.mark.slow
def test_a_puzzle_keeps_its_first_step_secret(tab, viewer, tmp_path):
    board = next(b for n in range(99) if 1 not in (b := kt.puzzle(5, seed=n)).clues)
    board.save(tmp_path / "puzzle.txt")
    tab.goto(viewer("--board", str(tmp_path / "puzzle.txt"))[1])
    shows(tab, f"{len(board.clues)} of 25", "figcaption")
    tab.wait_for_timeout(300)
    assert tab.evaluate("page.hatching.squares") == []
    press(tab, "Clear clues")
    until(tab, "page.hatching.squares.length")


@pytest.mark.slow
def test_any_order_with_erasing_and_redo(tab, begin):
    begin(mode="play", clues=[[10, 0, 0], [13, 0, 3]])
    tab.fill("#entering", "40")
    click_square(tab, (7, 7))
    shows(tab, "Step 40: the knight is on h1")
    click_square(tab, (0, 0))
    press(tab, "Counting up")
    click_square(tab, (2, 1))
    shows(tab, "Step 9: the knight is on b6")
    click_square(tab, (0, 0))
    for square in (1, 2), (3, 1):
        click_square(tab, square)
    shows(tab, "clue 13 on d8 is out of reach")
    click_square(tab, (7, 7))
    press(tab, "Erase")
    shows(tab, "4 of 64", "figcaption")
    press(tab, "Restart")
    tab.reload()
    for filled in 3, 4, 5, 4:
        press(tab, "Redo")
        shows(tab, f"{filled} of 64", "figcaption")
    expect(tab.locator("#redo")).to_be_disabled()
    press(tab, "Back")
    assert tab.evaluate("page.game.game.square(40)") == [7, 7]


@pytest.mark.slow
def test_a_clue_that_is_out_of_reach_is_named(tab, begin):
    begin(mode="play", clues=[[1, 3, 3], [5, 7, 7]])
    click_square(tab, (1, 2))
    shows(tab, "Clue 5 on h1 is out of reach from step 2 on c7")
    press(tab, "Can I finish?")
    shows(tab, "lost at step 2")


@pytest.mark.slow
def test_the_solvers_work_is_no_win(tab, begin):
    begin(mode="play", size=[3, 4], start=[0, 0])
    press(tab, "Finish it")
    shows(tab, "The solver found 11 of its steps, and you 0")
    press(tab, "Back")
    for step in range(2, 13):
        press(tab, "Hint")
        shows(tab, f"for step {step}:")
        click_square(tab, tab.evaluate("page.game.hint[1]"))
    shows(tab, "The solver found 11")
    expect(tab.locator(".winner")).to_have_count(0)


@pytest.mark.slow
def test_a_hopeless_game_says_why_at_once(tab, begin):
    begin(size=[5, 5], closed=True)
    choose(tab, "Play")
    shows(tab, "This game cannot be won: the knight changes colour", "#message")
    click_square(tab, (0, 0))
    shows(tab, "it cannot be won", "figcaption")


@pytest.mark.slow
def test_a_second_click_on_new_puzzle_erases_nothing(tab, begin):
    begin(size=[6, 6])
    before = tab.locator("#new-puzzle").bounding_box()
    new_puzzle(tab, 6)
    assert tab.locator("#new-puzzle").bounding_box() == before
