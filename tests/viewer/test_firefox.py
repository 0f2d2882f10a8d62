"""The viewer's main paths in a stock Firefox, which Playwright cannot drive."""

import json
import socket

import pytest
from browsing import address_of, program
from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from oracle import check

import knighttour as kt

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(folder)}
    firefox = Marionette(
        bin=program("firefox", "firefox-esr"),
        app="fxdesktop",
        headless=True,
        port=port,
        prefs=saving,
        gecko_log=str(folder / "gecko.log"),
    )
    firefox.start_session()
    firefox.set_window_rect(width=1280, height=900)
    firefox.downloads = folder
    yield firefox
    firefox.quit(in_app=False)
    firefox.cleanup()


@pytest.fixture
def tab(firefox):
    firefox.navigate("about:blank")
    return firefox


def find(tab, selector):
    return tab.find_element("css selector", selector)


def value(tab, expression):
    return json.loads(tab.execute_script(f"return JSON.stringify({expression})", sandbox=None))


def shows(tab, text, where="#status"):
    Wait(tab, 20, 0.05).until(lambda _: text in find(tab, where).text, message=text)


def type_keys(tab, *keys):
    tab.actions.sequence("key", "keyboard").send_keys(keys).perform()


def type_size(tab, *keys):
    tab.execute_script("document.getElementById('size').select()")
    type_keys(tab, *keys)


def click_square(tab, square):
    box, (x, y) = find(tab, "canvas").rect, value(tab, f"page.views[0].centre({list(square)})")
    mouse = tab.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.pointer_move(round(box["x"] + x), round(box["y"] + y)).click().perform()


def test_watching_reloading_and_going_back(tab, viewer):
    process, address = viewer()
    tab.navigate(address)
    shows(tab, "Step 1 of 64")
    find(tab, "#closed").click()
    click_square(tab, (2, 2))
    shows(tab, "starts on c6")
    tab.refresh()
    shows(tab, "starts on c6")
    find(tab, "#start").click()
    type_keys(tab, " ", Keys.END)
    shows(tab, "The tour is complete")
    tab.go_back()
    tab.go_back()
    shows(tab, "starts on a8")
    assert not find(tab, "#closed").is_selected()
    find(tab, "#exit").click()
    shows(tab, "has stopped")
    assert process.wait(30) == 0


def test_a_race_outlives_a_reload_and_gives_its_winner(tab, base):
    tab.navigate(address_of(base, size=[5, 5], format="json"))
    find(tab, "[value=race]").click()
    shows(tab, "Plain DFS has 1 of 25")
    type_keys(tab, Keys.END)
    shows(tab, "Heuristic DFS wins with 25 nodes. Plain DFS took")
    tab.refresh()
    shows(tab, "Plain DFS took")
    find(tab, "#download").click()
    saved = tab.downloads / "tour-5x5.json"
    Wait(tab, 20).until(lambda _: saved.exists() and saved.stat().st_size)
    assert check(kt.load(saved), 5, 5) == kt.solve(5, method="heuristic")


def test_a_game_outlives_back(tab, base):
    tab.navigate(base)
    type_size(tab, "5", Keys.ENTER)
    find(tab, "[value=play]").click()
    for square in list(kt.solve(5))[:9]:
        click_square(tab, square)
    tab.go_back()
    shows(tab, "Step 1 of 25")
    find(tab, "[value=play]").click()
    shows(tab, "9 of 25", "figcaption")
    find(tab, "#finish").click()
    shows(tab, "The solver found 16")
    check(kt.verify(value(tab, "page.game.path")), 5, 5, start=(0, 0))


def test_a_puzzle_of_a_typed_size(tab, base):
    tab.navigate(base)
    type_size(tab, "5")
    find(tab, "#new-puzzle").click()
    shows(tab, "of 25 squares", "figcaption")
    clues = {step: tuple(square) for step, *square in value(tab, "page.game.request.clues")}
    for square in check(kt.solve(kt.Board(5, clues=clues)), 5, 5, clues=clues):
        click_square(tab, square)
    tab.refresh()
    shows(tab, "You win!")
    find(tab, "#closed").click()
    shows(tab, "clues are set aside", "#waiting")


def test_the_html_file(tab, tmp_path):
    kt.solve(6).save(tmp_path / "tour.html")
    tab.navigate((tmp_path / "tour.html").as_uri())
    find(tab, "#next-move").click()
    shows(tab, "Step 2 of 36")
