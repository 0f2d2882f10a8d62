"""The viewer's main paths in a stock Firefox, which Playwright cannot drive."""

import shutil

import pytest
from oracle import check
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

import knighttour as kt

FIREFOX, DRIVER = (
    shutil.which("firefox") or shutil.which("firefox-esr"),
    shutil.which("geckodriver"),
)
pytestmark = pytest.mark.skipif(not (FIREFOX and DRIVER), reason="needs firefox and geckodriver")


@pytest.fixture(scope="module")
def tab():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as tab:
        tab.set_window_size(1280, 900)
        yield tab


def find(tab, selector):
    return tab.find_element("css selector", selector)


def shows(tab, text):
    WebDriverWait(tab, 20, 0.05).until(lambda _: text in find(tab, "#status").text, text)


def click_square(tab, square):
    canvas = find(tab, "canvas")
    x, y = tab.execute_script("return window.page.views[0].centre(arguments[0])", square)
    offset = x - canvas.size["width"] / 2, y - canvas.size["height"] / 2
    webdriver.ActionChains(tab).move_to_element_with_offset(canvas, *offset).click().perform()


def test_watching_reloading_and_going_back(tab, viewer):
    process, address = viewer()
    tab.get(address)
    shows(tab, "Step 1 of 64")
    find(tab, "#closed").click()
    click_square(tab, (2, 2))
    shows(tab, "starts on c6")
    tab.refresh()
    shows(tab, "starts on c6")
    find(tab, "#start").click()
    webdriver.ActionChains(tab).send_keys(" ", webdriver.Keys.END).perform()
    shows(tab, "The tour is complete")
    tab.back()
    tab.back()
    shows(tab, "starts on a8")
    assert not find(tab, "#closed").is_selected()
    find(tab, "#exit").click()
    shows(tab, "has stopped")
    assert process.wait(30) == 0


def test_a_race(tab, viewer):
    tab.get(viewer("5")[1])
    find(tab, "[value=race]").click()
    shows(tab, "Plain DFS has 1 of 25")
    find(tab, "#speed").send_keys(webdriver.Keys.END)
    find(tab, "#start").click()
    shows(tab, "Heuristic DFS wins with 25 nodes")


def test_playing(tab, viewer):
    tab.get(viewer("6")[1] + '#mode="play"')
    shows(tab, "Choose a square")
    click_square(tab, (1, 1))
    find(tab, "#finish").click()
    shows(tab, "complete")
    path = tab.execute_script("return window.page.players[0].path")
    check(kt.verify(path), 6, 6, start=(1, 1))


def test_the_html_file(tab, tmp_path):
    kt.solve(6).save(tmp_path / "tour.html")
    tab.get((tmp_path / "tour.html").as_uri())
    find(tab, "#next-move").click()
    shows(tab, "Step 2 of 36")
