"""Each engine alone against brute force, with no other engine or final check to cover for it."""

import functools
import random

import geometry
import pytest
from effort import effort
from oracle import check, every_tour, is_jump, loop_of, squares_of

import knighttour as kt
from knighttour._board import shape_of
from knighttour._core.engine import EXHAUSTED, FOUND, UNLIMITED
from knighttour._core.watch import Watch
from knighttour._engines import registry
from knighttour._engines.registry import REGISTRY
from knighttour._engines.solver import cases, find_route
from knighttour._model.options import Options, Rule
from knighttour._model.task import read_task
from knighttour._model.walk import Walk
from knighttour._proofs import obstacle
from knighttour._proofs.symmetry import each_case, read_symmetry
from knighttour._tour import tour_of

LEAPERS = [(1, 2)] * 4 + [(0, 1), (2, 3)]
RECTANGLES = [(1, 1), (3, 4), (4, 3), (3, 7), (4, 5)]


def walked_shape(chance):
    """The squares of a random walk, which every other time is a loop."""
    leaper, is_loop = chance.choice(LEAPERS), chance.random() < 0.5
    rows, cols = chance.randint(3, 3 + leaper[1]), chance.randint(3, 4 + leaper[1])
    everywhere = squares_of(rows, cols)
    walk = [chance.choice(everywhere)]
    for _ in range(chance.randint(1, 17)):
        if onward := [s for s in everywhere if is_jump(s, walk[-1], leaper) and s not in walk]:
            walk.append(chance.choice(onward))
    while is_loop and walk[1:] and not is_jump(walk[0], walk[-1], leaper):
        walk.pop()
    holes = [square for square in everywhere if square not in walk]
    return {"rows": rows, "cols": cols, "holes": holes, "leaper": leaper}


def request_with_a_run(chance, shape, tours, length):
    """Clues in a run of this length, which may go round the end. Some requests are spoilt."""
    loops = [tour for tour in tours if is_jump(tour[0], tour[-1], shape["leaper"])]
    closed = bool(loops) and chance.random() < 0.7
    tour = chance.choice(loops if closed else tours)
    first = chance.choice([0, chance.randrange(len(tour))])
    steps = [(first + n) % len(tour) for n in range(length)]
    steps += chance.sample(range(len(tour)), chance.choice([0, 0, 1]) if length else 0)
    shift = chance.choice([0, 0, 0, 2])
    request = {"clues": {(step + shift) % len(tour) + 1: tour[step] for step in steps}}
    for name, step in ("start", 1), ("end", len(tour)):
        if chance.random() < 0.3:
            guess = chance.choice([tour[step - 1], tour[step - 1], chance.choice(tour)])
            request[name] = request["clues"].get(step, guess)
    return {**shape, **request, "closed": closed}


def fits(tour, request):
    pins = [*request["clues"].items(), (1, request.get("start")), (0, request.get("end"))]
    closes = not request["closed"] or is_jump(tour[0], tour[-1], request["leaper"])
    return closes and all(square in (None, tour[step - 1]) for step, square in pins)


def task_of(request):
    board = kt.Board(**{k: v for k, v in request.items() if k not in ("start", "end", "closed")})
    return read_task(shape_of(board), request.get("start"), request.get("end"), request["closed"])


@functools.cache
def requests():
    """Each with all of its tours."""
    chance, found = random.Random(1), []
    shapes = [{"rows": r, "cols": c, "holes": [], "leaper": (1, 2)} for r, c in RECTANGLES]
    for shape in shapes + [walked_shape(chance) for _ in range(effort(45, 400))]:
        tours = list(every_tour(**shape))
        for length in [*[0] * (3 if shape["holes"] else 20), *range(1, len(tours[0]) + 1)]:
            request = request_with_a_run(chance, shape, tours, length)
            found.append((request, [tour for tour in tours if fits(tour, request)]))
    return found


def alone(engine, case, options):
    """A route, False if the engine proves that there is none, or else None."""
    if engine.name == "random":
        if not (first := find_route(case, Options("auto"), Watch())):
            return False
        options = Options("random", seed=options.seed, first_tour=first)
    job = engine.start(case, options)
    outcome = job.advance(Watch(), UNLIMITED if engine.complete else 5000)
    return job.route if outcome == FOUND else False if outcome == EXHAUSTED else None


BY_COLUMN = Rule(lambda walk, square: square[1], None)


def tour_on(task, route):
    return tour_of(Walk(task.board, route, None))


def is_offered(engine, case, options):
    """Many engines take whatever is left for them, and those before decide what that is."""
    rivals = [
        other for other in REGISTRY[: REGISTRY.index(engine)] if other.methods == engine.methods
    ]
    is_taken = any(o.complete and not o.pace and o.takes(case, options) for o in rivals)
    is_refused = case.clues and options.method in ("random", "uniform")
    is_refused = is_refused or (options.method == "warnsdorff" and not case.has_free_end)
    return engine.takes(case, options) and not is_taken and not is_refused


def can_stand_alone(engine):
    """One has a test below, and one takes only boards too large for brute force."""
    return engine.name != "symmetric" and not engine.source.endswith(("Blocks", "Rooms"))


@pytest.mark.parametrize("engine", [*filter(can_stand_alone, REGISTRY)], ids=lambda e: e.name)
def test_against_brute_force(engine, monkeypatch):
    monkeypatch.setattr(registry, "LARGE_SQUARES", 3)
    method, solved = engine.methods[0], 0
    for number, (request, tours) in enumerate(requests()):
        task = task_of(request)
        seed = number if engine.pace or method in ("random", "uniform") else None
        options = Options(method, seed=seed, rule=BY_COLUMN if engine.name == "rule" else None)
        parts = [] if obstacle(task) else list(cases(task, method, Watch()))
        assert parts or not tours, request
        for case in parts + [task] * bool(parts and engine.pace and task.clues):
            if not is_offered(engine, case, options):
                continue
            answer = alone(engine, case, options)
            if answer:
                check(tour_on(task, answer), **{**request, "start": case.start})
                solved += 1
            elif answer is False:
                assert not [tour for tour in tours if case.start in (None, tour[0])], request
            else:
                assert not engine.complete
    assert solved >= effort(5, 10)


def test_the_listing():
    for request, tours in requests():
        board = kt.Board(**{k: request[k] for k in ("rows", "cols", "holes", "clues", "leaper")})
        asked = {name: request.get(name) for name in ("start", "end", "closed")}
        form = loop_of if request["closed"] else tuple
        listed = [form(tuple(tour)) for tour in kt.tours(board, **asked)]
        assert len(listed) == len(set(listed)) and set(listed) == set(map(form, tours)), request
        assert kt.count(board, limit=3, **asked) == min(len(listed), 3), request


@pytest.mark.parametrize("name", ["symmetric", "frontier"])
def test_symmetric_requests(name):
    (engine,) = (engine for engine in REGISTRY if engine.name == name)
    chance, answers = random.Random(2), []
    while len(answers) < effort(30, 300):
        shape = geometry.symmetric_board(chance)
        request = {**shape, "clues": {}, "closed": chance.random() < 0.5}
        symmetry = chance.choice(["half-turn", "quarter-turn", "mirror"])
        if not 4 < shape["rows"] * shape["cols"] - len(shape["holes"]) < 17:
            continue
        task, options = read_symmetry(task_of(request), symmetry), Options("auto")
        if not task.symmetry or obstacle(task) or not engine.takes(task, options):
            continue

        def has_it(path, shape=shape, symmetry=symmetry):
            return symmetry in geometry.symmetries(
                path, shape["rows"], shape["cols"], shape["leaper"]
            )

        routes = [alone(engine, case, options) for case in each_case(task, Watch())]
        for route in filter(None, routes):
            assert has_it(list(check(tour_on(task, route), **request))), request
        answers.append(any(routes))
        assert answers[-1] or not any(map(has_it, every_tour(**request))), request
    assert 0.15 < sum(answers) / len(answers) < 0.85


@pytest.mark.parametrize("name", ["anneal", "reroute", "clues", "sat"])
def test_runs_of_every_length_on_a_loop(name):
    """Here a loop has room to meet the ends of a run by going the wrong way round."""
    (engine,) = (engine for engine in REGISTRY if engine.name == name)
    chance, solved = random.Random(3), 0
    for length in range(2, 37):
        for first in *[0] * 6, chance.randrange(36), chance.randrange(36):
            seed = chance.randrange(1000)
            loop = kt.solve(6, closed=True, start=(2, 3), method="random", seed=seed)
            clues = {(first + n) % 36 + 1: loop[(first + n) % 36] for n in range(length)}
            task = read_task(shape_of(kt.Board(6, clues=clues)), None, None, True)
            if task.clues and (route := alone(engine, task, Options("auto", seed=seed))):
                solved += bool(check(tour_on(task, route), 6, 6, clues=clues, closed=True))
    assert solved > 200


def test_half_of_a_loop_as_clues(command):
    shown = command("--board", "-", "--closed", input="2 . 4\n5 # 1\n. 3 .\n").stdout
    assert shown.split() == ["2", "7", "4", "5", "#", "1", "8", "3", "6"]
    for seed in range(20):
        loop = kt.solve(16, closed=True, method="random", seed=seed)
        clues = {step + 1: loop[step] for step in range(129)}
        check(kt.solve(kt.Board(16, clues=clues), closed=True), 16, 16, clues=clues, closed=True)
    ring = kt.Board.parse("2 . 4\n5 # 1\n. 3 .\n")
    assert kt.count(ring, closed=True, limit=2) == 1
    assert ring.clues.items() <= kt.puzzle(ring, closed=True, difficulty="easy").clues.items()


@pytest.mark.parametrize("end", [(0, 0), (2, 3), (5, 1)])
def test_a_loop_with_only_its_end_given(end):
    (engine,) = (engine for engine in REGISTRY if engine.name == "cover" and engine.pace)
    task = read_task(shape_of(6), None, end, True)
    check(tour_on(task, alone(engine, task, Options("auto"))), 6, 6, end=end, closed=True)
