import pytest
from browsing import address_of, press, program
from playwright.sync_api import expect, sync_playwright

import knighttour as kt


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def screen():
    return {"viewport": {"width": 1280, "height": 800}}


@pytest.fixture
def tab(browser, screen):
    tab, errors = browser.new_page(**screen), []
    expect.set_options(timeout=20_000)
    tab.on("console", lambda message: message.type == "error" and errors.append(message.text))
    tab.on("pageerror", lambda error: errors.append(str(error)))
    yield tab
    assert errors == []
    tab.close()


@pytest.fixture
def downloaded(tab, tmp_path):
    def download(name):
        tab.locator("#format").select_option(name)
        with tab.expect_download() as awaited:
            press(tab, "Download")
        awaited.value.save_as(tmp_path / f"tour.{name}")
        return kt.load(tmp_path / f"tour.{name}")

    return download


@pytest.fixture(scope="module")
def base(shared_viewer):
    return shared_viewer()[1]


@pytest.fixture
def begin(tab, base):
    """Open the module's viewer with these settings, and wait until it shows them."""

    def begin(**values):
        tab.goto(address_of(base, **values))
        expect(tab.locator("#working")).to_be_hidden()

    return begin
