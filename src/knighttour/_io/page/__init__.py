"""Assembles the viewer's page: for the server, or as one file that works offline."""

from __future__ import annotations

import json
from importlib.resources import files

STYLE = "style.css"
SCRIPTS = (
    *("source.js", "piece.js", "settings.js", "address.js", "board.js", "paint.js", "hatching.js"),
    *(f"players/{name}.js" for name in ("tour", "search", "race", "game", "play")),
    *("form.js", "controls.js", "screen.js", "app.js"),
)


def static(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


def served_page(setup: dict[str, object]) -> str:
    style = f'<link rel="stylesheet" href="{STYLE}">'
    return _page(setup, style, "".join(f'<script src="{name}"></script>' for name in SCRIPTS))


def offline_page(setup: dict[str, object]) -> str:
    script = "\n".join(map(static, SCRIPTS))
    return _page(setup, f"<style>{static(STYLE)}</style>", f"<script>{script}</script>")


def _page(setup: dict[str, object], style: str, scripts: str) -> str:
    data = json.dumps(setup).replace("<", "\\u003c")
    setup_tag = f'<script id="setup" type="application/json">{data}</script>'
    page = static("index.html").replace("<!-- style -->", style)
    return page.replace("<!-- scripts -->", setup_tag + scripts)
