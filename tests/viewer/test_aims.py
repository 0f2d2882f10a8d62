"""Masks, aims and typed leaps in the viewer."""

import numpy as np
import pytest
from browsing import PIXELS, press, resize, shows, until
from oracle import check, check_path
from PIL import Image
from surfaces import Surface

import knighttour as kt

pytestmark = pytest.mark.slow


def test_the_longest_path_where_there_is_no_tour(tab, begin, downloaded):
    begin(size=[4, 4], holes=[[1, 1]])
    press(tab, "Show the longest path")
    shows(tab, "The path is complete")
    path = check_path(downloaded("json"), 4, 4, [(1, 1)])
    assert len(path) == len(kt.solve(path.board, longest=True)) < 15
    assert tab.evaluate(PIXELS, [path.skipped[0].tolist(), [0, 168, 120]]) > 50
    assert tab.evaluate(PIXELS, [(1, 1), [0, 168, 120]]) == 0


@pytest.mark.parametrize("measure", ["crossings", "turns"])
def test_the_fewest(tab, begin, downloaded, measure):
    begin(size=[5, 6], closed=True, method="dfs")
    tab.select_option("#aim", measure)
    least = min(getattr(tour, measure) for tour in kt.tours(5, 6, closed=True))
    shows(tab, f"{least} {measure}, optimal", "figcaption")
    assert getattr(check(downloaded("json"), 5, 6, closed=True), measure) == least


def test_a_mask_follows_the_size_and_outlives_a_reload(tab, begin, tmp_path):
    floor = np.ones((60, 60), bool)
    floor[:20, :30] = floor[35:50, 40:50] = False
    Image.fromarray(floor).save(tmp_path / "plan.png")
    (tmp_path / "junk.png").write_text("junk")

    def has_holes(**options):
        holes = sorted(map(list, kt.Board.from_mask(tmp_path / "plan.png", **options).holes))
        until(tab, f"same(page.settings.request.holes, {holes})")

    begin(size=[12, 12])
    tab.set_input_files("#mask", tmp_path / "junk.png")
    shows(tab, "neither an npy file nor a picture", "#message")
    tab.set_input_files("#mask", tmp_path / "plan.png")
    has_holes(size=12)
    resize(tab, "30x24")
    has_holes(size=(30, 24))
    tab.check("#invert")
    has_holes(size=(30, 24), invert=True)
    tab.reload()
    has_holes(size=(30, 24), invert=True)


def test_typed_leaps(tab, begin, downloaded):
    begin(size=[5, 5], wrap="cylinder")
    tab.fill("#leaps", "3,0 + 2,2")
    Surface(5, 5, [(0, 3), (2, 2)], "cylinder").check(downloaded("json"))
    shows(tab, "(0,3)+(2,2)-leaper's tour", "h1")
