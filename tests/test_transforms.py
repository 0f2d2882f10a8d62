"""Tours reversed, renumbered, turned and mirrored, and their canonical form."""

import pickle

import numpy as np
import pytest
from effort import effort
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from oracle import check, check_path, check_sampled
from surfaces import Surface, any_surface

import knighttour as kt

ON_A_GRID = {
    "quarter-turn": lambda grid: np.rot90(grid, -1, (-2, -1)),
    "half-turn": lambda grid: np.rot90(grid, 2, (-2, -1)),
    "flip-rows": lambda grid: np.flip(grid, -2),
    "flip-cols": lambda grid: np.flip(grid, -1),
    "transpose": lambda grid: np.swapaxes(grid, -2, -1),
}


def squares_in(grid):
    return [tuple(square) for square in np.argwhere(grid).tolist()]


def changed(chance, tour, grid, holes):
    """By one operation, with what numpy makes of its grid and its holes."""
    name = chance.choice([*ON_A_GRID, "reversed", "renumbered"])
    if name == "renumbered" and tour.closed:
        first = chance.randrange(len(tour))
        return (
            tour.starting_at(tour[first]),
            (grid > 0) * ((grid - 1 - first) % len(tour) + 1),
            holes,
        )
    moves_seam = name in ("quarter-turn", "transpose") and tour.board.wrap not in (None, "torus")
    if name in ON_A_GRID and not moves_seam:
        return tour.transformed(name), ON_A_GRID[name](grid), ON_A_GRID[name](holes)
    return tour.reversed(), (grid > 0) * (len(tour) + 1 - grid), holes


@settings(max_examples=effort(60, 1000))
@given(st.randoms(use_true_random=True))
def test_any_board_follows_its_tour(chance):
    surface = any_surface(chance, 14)
    try:
        first = kt.solve(kt.Board(**surface.arguments), longest=True, closed=chance.random() < 0.5)
    except kt.NoTourError:
        assume(False)
    clue = chance.randrange(len(first))
    board = kt.Board(**surface.arguments, clues={clue + 1: first[clue]})
    tour = first = kt.verify(first, board, partial=True)
    grid, holes = tour.grid, np.zeros(surface.sides, bool)
    for hole in surface.holes:
        holes[hole] = True
    for _ in range(4):
        tour, grid, holes = changed(chance, tour, grid, holes)
        shape = {"rows": grid.shape[-2], "cols": grid.shape[-1], "holes": squares_in(holes)}
        image = Surface(**surface.arguments | shape)
        ((step, square),) = tour.board.clues.items()
        image.check(tour, closed=first.closed, clues={min(step, len(tour)): square}, may_skip=True)
        assert np.array_equal(tour.grid, grid) and tour.board.holes == image.holes
        assert tour.index(square) == grid[square] - 1
        assert kt.verify(tour) == tour == pickle.loads(pickle.dumps(tour))
        assert list(tour.canonical()) == list(first.canonical())
        assert tour.canonical().board == first.canonical().board


@pytest.mark.parametrize("name", ON_A_GRID)
@pytest.mark.parametrize("size", [(70, 130), (3, 5000), (5000, 3)])
def test_windows_of_a_lazy_tour(name, size):
    tour = kt.solve(*size, closed=True)
    grid = ON_A_GRID[name]((777 - tour.grid + 1) % len(tour) + 1)
    image = tour.starting_at(tour[777]).reversed().starting_at(tour[777]).transformed(name)
    assert np.array_equal(check(image, *grid.shape, closed=True).grid, grid)
    for part in (slice(1, 68), slice(2, None)), (slice(None, None, -3), slice(1, None, 70)):
        assert np.array_equal(image.window(*part), grid[part])


def test_a_vast_tour_stays_lazy():
    rows, cols, holes = 10**6, 2 * 10**6, [(5, 9), (70_000, 9)]
    tour = kt.solve(kt.Board(rows, cols, holes=holes), closed=True)
    image = tour.reversed().transformed("quarter-turn").starting_at((17, 4))
    turned = [(col, rows - 1 - row) for row, col in holes]
    check_sampled(image, cols, rows, turned, start=(17, 4), closed=True)
    assert image.board.holes == set(turned) and image != tour
    assert image.canonical() == tour.canonical() and tour.reversed().reversed() == tour
    assert kt.solve(rows).reversed() == kt.solve(rows).reversed()


def test_what_was_proved_still_holds():
    path = kt.solve(kt.Board(5, 6, holes=["a1"]), longest=True, closed=True)
    image = check_path(path.transformed("flip-rows"), 5, 6, [(0, 0)], closed=True)
    assert (image.bound, image.optimal, image.stats) == (path.bound, True, path.stats)
    tour = kt.solve(10**5, closed=True, fewest="turns")
    assert tour.transformed("transpose").turns == tour.turns


@pytest.mark.parametrize(("size", "closed", "distinct"), [(6, True, 1245), ((3, 7), False, 14)])
def test_canonical_forms_are_as_many_as_distinct_tours(size, closed, distinct):
    forms = {tour.canonical() for tour in kt.tours(size, closed=closed)}
    assert len(forms) == distinct
    assert all(check(form, form.rows, form.cols).canonical() == form for form in forms)


def test_a_box_has_one_form_however_it_is_stood():
    tour = Surface(3, 4, layers=5).check(kt.solve(kt.Board(3, 4, layers=5)))
    other = kt.verify(np.flip(tour.grid.transpose(2, 0, 1), 1))
    assert Surface(4, 5, layers=3).check(other.canonical()) == tour.canonical()
    assert np.array_equal(
        tour.canonical().grid, kt.verify(list(tour.canonical()), tour.canonical().board).grid
    )


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: kt.solve(5).starting_at("c3"), "only a closed tour"),
        (lambda: kt.solve(6, closed=True).starting_at("z9"), "off the 6x6"),
        (lambda: kt.solve(5).transformed("spin"), "choose from quarter-turn"),
        (lambda: kt.solve(kt.Board(5, wrap="cylinder")).transformed("transpose"), "the seam"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(kt.InputError, match=words):
        call()
