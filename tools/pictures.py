"""`make pictures`: the manual's pictures, made by the product itself."""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

import knighttour as kt

FOLDER = Path("docs/pictures")
PROGRAM = [sys.executable, "-m", "knighttour"]
DEPTHS = "compare 7 --methods dfs,heuristic --depths --plot"
SUCCESS_RATES = "compare 5..120 --methods warnsdorff --ties random,pohl,edge --trials 2000 --plot"


def photograph_viewer(browser_path: str) -> None:
    command = [*PROGRAM, "view", "--no-browser", "-q", "--start", "d4"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as viewer:
        assert viewer.stdout is not None
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=browser_path)
                tab = browser.new_page(viewport={"width": 1100, "height": 780})
                tab.goto(viewer.stdout.readline())
                expect(tab.locator("#status")).to_contain_text("Step")
                tab.locator("#scrubber").fill("40")
                tab.locator("#scrubber").blur()
                expect(tab.locator("#status")).to_contain_text("Step 40")
                tab.screenshot(path=FOLDER / "viewer.png")
        finally:
            viewer.terminate()


def draw_symmetric_tours() -> None:
    from matplotlib.figure import Figure

    tours = {
        "quarter-turn": kt.solve(10, symmetry="quarter-turn"),
        "mirror": kt.solve(10, 9, symmetry="mirror"),
        "giraffe, quarter-turn": kt.solve(kt.Board(10, leaper="giraffe"), symmetry="quarter-turn"),
    }
    figure = Figure(figsize=(10, 3.9), layout="constrained")
    for axes, (title, tour) in zip(
        figure.subplots(1, 3, width_ratios=[11, 10, 11]), tours.items(), strict=True
    ):
        tour.plot(axes, black_and_white=True, numbers=False).set_title(title)
    figure.savefig(FOLDER / "symmetry.png", dpi=90)


def draw_geometries() -> None:
    from matplotlib.figure import Figure

    boards = {
        "Möbius strip": kt.Board(5, 7, wrap="mobius"),
        "king on a torus": kt.Board(5, 7, leaper="king", wrap="torus"),
        "box": kt.Board(3, 4, layers=3),
    }
    figure = Figure(figsize=(8, 5.6), layout="constrained")
    first, second, third = boards
    panels = figure.subplot_mosaic([[first, second], [third, third]], height_ratios=[5, 4])
    for title, board in boards.items():
        kt.solve(board, closed=True, seed=1).plot(panels[title]).set_title(title)
    figure.savefig(FOLDER / "geometries.png", dpi=90)


def draw_best_tours() -> None:
    from matplotlib.figure import Figure

    crossings = kt.solve(32, closed=True, fewest="crossings")
    turns = kt.solve(48, closed=True, fewest="turns")
    uncrossed = kt.solve(14, uncrossed=True)
    tours = {
        f"32x32, {crossings.crossings} crossings": crossings,
        f"48x48, {turns.turns} turns": turns,
        f"14x14, {len(uncrossed) - 1} moves uncrossed": uncrossed,
    }
    figure = Figure(figsize=(13, 4.7), layout="constrained")
    for axes, (title, tour) in zip(figure.subplots(1, 3), tours.items(), strict=True):
        tour.plot(axes, black_and_white=True, numbers=False).set_title(title)
    figure.savefig(FOLDER / "best.png", dpi=100)


def side_by_side(pictures: list[bytes], name: str, paper: str) -> None:
    images, left = [Image.open(io.BytesIO(data)) for data in pictures], 8
    size = sum(image.width + 8 for image in images) + 8, images[0].height + 16
    sheet = Image.new("RGB", size, paper)
    for image in images:
        sheet.paste(image, (left, 8))
        left += image.width + 8
    sheet.quantize(128, Image.Quantize.FASTOCTREE).save(FOLDER / name)


def draw_looks() -> None:
    poster, words = kt.solve(32, closed=True, fewest="crossings"), kt.solve(5, start="a1", seed=2)
    saying = "A knight goes two squares one way and then one square to the side, "
    saying += "and so he comes to ev ery square of them all"
    labels, night = saying.split(), {"color": ["gold", "crimson"], "background": "#10131a"}
    pictures = [
        poster.render("png", pixels=400, line_only=True, **night),
        words.render("png", pixels=400, labels=labels, line=False, black_and_white=True),
        words.render("png", pixels=400, labels=labels, color="teal"),
    ]
    side_by_side(pictures, "looks.png", "white")


def draw_booklet() -> None:
    with tempfile.TemporaryDirectory() as folder:
        book = f"{folder}/book.pdf"
        subprocess.run([*PROGRAM, "puzzle", "6", "--count", "12", "-o", book], check=True)
        subprocess.run(["pdftoppm", "-png", "-r", "66", book, book], check=True)
        pages = [page.read_bytes() for page in sorted(Path(folder).glob("*.png"))]
    side_by_side(pages, "booklet.png", "silver")


if __name__ == "__main__":
    kt.solve(8, closed=True).save(FOLDER / "tour.svg")
    files = "-o", FOLDER / "puzzle.svg", "--solution", FOLDER / "solution.svg"
    subprocess.run([*PROGRAM, "puzzle", "8", "--seed", "1", *files], check=True)
    draw_symmetric_tours()
    draw_looks()
    draw_booklet()
    draw_geometries()
    draw_best_tours()
    sizes, plot = ["5", "6", "7", "8", "12", "20", "100"], FOLDER / "searches.png"
    subprocess.run([*PROGRAM, "compare", *sizes, "--plot", plot], check=True)
    subprocess.run([*PROGRAM, *SUCCESS_RATES.split(), FOLDER / "success.png"], check=True)
    subprocess.run([*PROGRAM, *DEPTHS.split(), FOLDER / "depths.png"], check=True)
    photograph_viewer(shutil.which("chromium") or sys.exit("the screenshot needs chromium on PATH"))
