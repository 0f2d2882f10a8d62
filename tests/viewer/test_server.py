"""The viewer's server, without a browser."""

import http.client
import json
import random
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from oracle import check, every_tour, is_jump, squares_of

import knighttour as kt


class Client:
    def __init__(self, process, address):
        self.process, self.port = process, int(address.rsplit(":", 1)[1].strip("/"))
        self.token = re.search(r'"token": "(.*?)"', self.send("GET", "/")[1].decode())[1]

    def send(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        with connection.getresponse() as response:
            return response.status, response.read()

    def raw(self, name, **request):
        status, body = self.send("POST", f"/api/{name}", json.dumps(request), X_Token=self.token)
        assert status == 200
        return body

    def call(self, name, **request):
        return json.loads(self.raw(name, **request))


@pytest.fixture(scope="module")
def client(shared_viewer):
    return Client(*shared_viewer())


def test_only_its_own_files(client):
    assert client.send("GET", "/app.js")[0] == 200
    for path in "/../page.py", "/%2e%2e/server.py", "/static/app.js", "/api/exit":
        assert client.send("GET", path)[0] == 404


def test_only_its_own_page(viewer):
    client = Client(*viewer())  # its own, as it is told to exit
    assert client.send("GET", "/", Host="other.example")[0] == 403
    status, *answer = client.send("GET", "/", Host="localhost:1")
    assert status == 403 and "forward that same port (ssh -L" in str(answer)
    for headers in (
        {},
        {"X_Token": "guess"},
        {"X_Token": client.token, "Origin": "http://other.example"},
    ):
        assert client.send("POST", "/api/exit", "{}", **headers)[0] == 403
    assert client.process.poll() is None
    assert client.call("exit") == {} and client.process.wait(30) == 0


def test_requests_are_bounded(client):
    token = {"X_Token": client.token}
    assert client.send("POST", "/api/solve", None, Content_Length=str(10**9), **token)[0] == 413
    for body in "[", "[]", "[" * 100_000:
        assert client.send("POST", "/api/solve", body, **token)[0] == 400
    tour = client.call("solve", size=10**6)["id"]
    everything = {"top": 0, "left": 0, "bottom": 10**6, "right": 10**6, "skip": 1}
    assert "limit" in client.call("window", id=tour, **everything)["error"]
    assert "at most" in client.call("path", id=tour, first=0, count=10**9)["error"]
    assert "too large" in client.call("download", id=tour, format="csv")["error"]


@pytest.mark.parametrize(
    "name", ["size", "holes", "clues", "start", "method", "seed", "timeout", "after"]
)
def test_bad_values_get_a_message(client, name):
    for value in "x", [[["x"]]], {"a": 1}, -1.5:
        assert client.call("solve", **{"size": 8, name: value})["kind"] == "input"


def test_windows_and_paths_are_the_solvers(client):
    tour, served = kt.solve(1000, start=(5, 6)), client.call("solve", size=1000, start=[5, 6])["id"]
    steps = client.raw("window", id=served, top=10, bottom=90, left=7, right=500, skip=3)
    assert np.array_equal(np.frombuffer(steps, "<f8"), tour.grid[10:90:3, 7:500:3].ravel())
    squares = client.raw("path", id=served, first=500_000, count=9)
    assert np.array_equal(np.frombuffer(squares, "<i4"), tour[500_000:500_009].ravel())


@pytest.mark.parametrize(
    "options",
    [
        {"size": "6x5", "method": "dfs"},
        {"size": "3x7", "method": "dfs", "end": [2, 6]},
        {"size": 8, "method": "heuristic", "ties": "order", "start": [3, 2]},
        {"size": "3x10", "method": "heuristic"},
        {"size": 8, "method": "pruned", "start": [3, 3], "closed": True},
    ],
)
def test_events_replay_the_real_search(client, options):
    search, events, status = client.call("search", **options)["id"], [], "running"
    while status == "running":
        batch = client.call("events", id=search, count=777)
        events, status = events + batch["events"], batch["status"]
    tour, path = kt.solve(options.pop("size"), **options), []
    for taken_back, row, col, candidates in events:
        path = [*path[: len(path) - taken_back], (row, col)]
        free = [square for square in tour if square not in path]
        assert sorted(candidates) == sorted(
            [*s, sum(is_jump(s, t) for t in free)] for s in free if is_jump(s, (row, col))
        )
    assert path == list(check(tour, tour.rows, tour.cols)) and status == "solved"
    assert (len(events), sum(event[0] for event in events)) == tour.stats[1:3]


def test_a_search_is_dropped_when_the_page_moves_on(client):
    with ThreadPoolExecutor(1) as pool:
        endless = pool.submit(client.call, "solve", size=8, method="dfs", page="one")
        while not endless.done():
            time.sleep(0.1)
            client.call("solve", size=5, page="one")
        assert endless.result()["kind"] == "superseded"


def test_a_busy_port_is_one_line(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = command("view", "--no-browser", "--port", taken.getsockname()[1])
    assert result.returncode == 2 and result.stderr.count("\n") == 1 and "port" in result.stderr


def test_advice_finds_the_step_at_which_a_path_was_lost(client):
    tours = list(every_tour(3, 4))
    prefixes = {tour[:length] for tour in tours for length in range(13)}
    paths = [(), ((0, 0), (0, 1)), tours[0], ((1, 1), (0, 3))]
    paths += [(*path, onward) for path in sorted(prefixes) if path for onward in squares_of(3, 4)]
    for path in paths[:4] + paths[4::23]:
        answer = client.call("advise", size="3x4", played=path)
        if len(set(path)) < len(path):
            assert "twice" in str(answer)
        elif path in prefixes:
            tour = tuple(map(tuple, answer["tour"]))
            assert tour in tours and tour[: len(path)] == path
        else:
            assert answer["lostAt"] == min(n for n in range(13) if path[:n] not in prefixes)
    assert client.call("advise", size="4", played=[[0, 0]]) == {"lostAt": 0}


def test_advice_on_steps_in_any_order(client):
    tours, chance = list(every_tour(3, 4)), random.Random(1)
    for _ in range(60):
        steps, other = chance.sample(range(1, 13), chance.randint(1, 5)), chance.choice(tours)
        pins = {step: chance.choice([tours[0], other])[step - 1] for step in steps}
        if len(set(pins.values())) < len(pins):
            continue
        answer = client.call("advise", size="3x4", entered=[[n, *at] for n, at in pins.items()])
        fitting = [
            [tour for tour in tours if all(tour[step - 1] == pins[step] for step in steps[:length])]
            for length in range(len(steps) + 1)
        ]
        if fitting[-1]:
            assert tuple(map(tuple, answer["tour"])) in fitting[-1]
        else:
            assert answer["lostAt"] == fitting.index([])


@pytest.mark.parametrize(
    ("name", "request_", "words"),
    [
        ("search", {"method": "dfs"}, "10,000 squares"),
        ("solve", {"holes": [[0, 0]]}, "4,000,000 squares"),
        ("solve", {"wrap": "torus"}, "4,000,000 squares"),
        ("solve", {"aim": "turns"}, "4,000,000 squares"),
        ("mask", {"picture": ""}, "250,000 squares"),
        ("mask", {"size": 8, "picture": [1]}, "base64"),
        ("solve", {"size": 8, "aim": ["x"]}, "aim"),
        ("advise", {"size": 8, "entered": [[65, 0, 0]]}, "no step 65"),
        ("download", {"size": 8, "path": [[0, 0], [0, 1]], "format": "svg"}, "not a knight's move"),
    ],
)
def test_a_refusal_names_the_limit_or_the_cause(client, name, request_, words):
    assert words in client.call(name, **{"size": 10**6} | request_)["error"]


def test_calls_for_other_programs(client):
    assert client.call("measure", size="5×6") == {"rows": 5, "cols": 6}
    assert client.call("solve", size=5, after=[0, 0])["start"] == [0, 2]
