"""An engine that is made to go wrong, in each way, gives an internal error and never a tour."""

import itertools
import random
from array import array

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import check, is_jump, squares_of

import knighttour as kt
from knighttour._board import shape_of
from knighttour._cli import main
from knighttour._core.measure.audit import is_model_tour, is_tour
from knighttour._core.route import Listed
from knighttour._core.stretch import Stretched
from knighttour._engines import solver
from knighttour._model.walk import Walk
from knighttour._tour import tour_of

OPEN = list(kt.solve(6, start=(0, 0), end=(0, 5)))
LOOP = list(kt.solve(6, closed=True))


def listed(rows, cols, path, padding=0):
    return Listed(rows, cols, array("i", itertools.chain.from_iterable(path)), padding)


def passes(route, *size, **request):
    try:
        check(tour_of(Walk(shape_of(*size), route, None)), *size, **request)
    except AssertionError:
        return False
    return True


@pytest.mark.parametrize(
    ("path", "board", "asked", "words"),
    [
        (OPEN[:-1], {}, {}, "legal moves"),
        ([*LOOP, LOOP[0]], {}, {}, "legal moves"),
        ([*OPEN[:-1], OPEN[-3]], {}, {}, "legal moves"),
        ([*OPEN[1:], OPEN[0]], {}, {}, "legal moves"),
        (OPEN, {"leaper": (0, 1)}, {}, "legal moves"),
        (OPEN[:-2], {"holes": OPEN[:2]}, {}, "legal moves"),
        (OPEN, {}, {"start": OPEN[-1]}, "wrong start"),
        (OPEN, {}, {"end": OPEN[1]}, "wrong end"),
        (OPEN, {}, {"closed": True}, "does not close"),
        (OPEN, {"clues": {10: OPEN[9], 20: OPEN[21]}}, {}, "misses clue 20"),
        (LOOP, {}, {"symmetry": "half-turn"}, "lacks half-turn symmetry"),
    ],
)
@pytest.mark.parametrize("padding", [0, 2])
def test_a_wrong_tour_is_an_internal_error(monkeypatch, path, board, asked, words, padding):
    monkeypatch.setattr(solver, "_run_engines", lambda *_: listed(6, 6, path, padding))
    with pytest.raises(kt.KnightTourError, match=f"^internal error.*{words}; please report"):
        kt.solve(kt.Board(6, **board), **asked)


def test_no_caller_takes_it_for_an_answer(monkeypatch, capsys):
    monkeypatch.setattr(solver, "_run_engines", lambda *_: listed(6, 6, OPEN[:-1]))
    for call in kt.puzzle, lambda n: kt.compare(n, "auto"), lambda n: kt.count(n, limit=2):
        with pytest.raises(kt.KnightTourError, match="internal error"):
            call(6)
    assert main(["6"]) == 4
    shown = capsys.readouterr()
    assert not shown.out and shown.err.count("\n") == 1 and "please report" in shown.err


@given(st.sampled_from([(3, 4), (32, 32), (25, 41), (23, 89), (64, 48)]), st.data())
def test_a_slip_anywhere_is_seen(size, data):
    """Also where the pieces in which a path is read meet."""
    path = list(kt.solve(*size))
    seams = [n % len(path) for n in (0, 1022, 1023, 1024, 2046, 2047, -1)]
    place = data.draw(st.sampled_from(seams) | st.integers(0, len(path) - 1))
    changes = [path[:place] + path[place:][::-1], path[place:] + path[:place], path[: place + 1]]
    changes.append([*path[:place], path[place - 2], *path[place + 1 :]])
    changes += [[(row + down, col + 1 - down) for row, col in path] for down in (0, 1)]
    route = listed(*size, data.draw(st.sampled_from(changes)), data.draw(st.integers(0, 3)))
    assert is_tour(route, *size, None, (1, 2)) == passes(route, *size)


@pytest.mark.parametrize("padding", range(4))
def test_no_move_goes_round_the_edge(padding):
    for cols, leaper in itertools.product(range(1, 5), [(1, 2), (0, 1), (0, 3), (2, 2)]):
        squares = squares_of(3, cols)
        for pair in itertools.permutations(squares, 2):
            holes = bytes(square not in pair for square in squares)
            found = is_tour(listed(3, cols, pair, padding), 3, cols, holes, leaper)
            assert found == is_jump(*pair, leaper)


def test_a_lazy_tour_has_its_model_checked(monkeypatch):
    rows, cols, model, row_bands, col_bands = kt.solve(10**6)._route.model()
    swapped = model[:800] + model[816:824] + model[808:816] + model[800:808] + model[824:]
    wrong = Stretched(rows, cols, swapped, row_bands, col_bands)
    monkeypatch.setattr(solver, "_run_engines", lambda *_: wrong)
    with pytest.raises(kt.KnightTourError, match="internal error"):
        kt.solve(10**6)


@pytest.mark.parametrize("size", [(70, 90), (3, 120), (130, 4), (5, 101)])
def test_a_model_passes_just_if_its_bands_repeat(size):
    """A band in another place, or in another tour of the model's board, seldom does."""
    chance, verdicts = random.Random(1), []
    for seed in range(60):
        start = chance.choice([(0, 0), (size[0] - 1, size[1] - 1)])
        *_, model, down, across = kt.solve(*size, start=start, seed=seed)._route.model()
        if seed % 3 == 1:
            bands = chance.choice([bands for bands in (down, across) if bands])
            bands[-1] = (bands[-1][0] + chance.choice([1, 2]), *bands[-1][1:])
        elif seed % 3 == 2:
            sides = np.frombuffer(model, np.int32).reshape(-1, 2).max(axis=0) + 1
            model = kt.solve(*sides, method="random", seed=seed).path.tobytes()
        verdicts.append(is_model_tour(*size, model, down, across))
        assert not verdicts[-1] or passes(Stretched(*size, model, down, across), *size)
    assert all(verdicts[::3]) and not any(verdicts[2::3])
