"""Pictures of a tour. Each format draws the one scene, and loads when it is first used."""

from __future__ import annotations

from collections.abc import Iterator

from ...._errors import InputError
from ...._model.geometry.piece import title_of
from ...._model.shape import Shape
from ...._model.walk import Walk
from ..embedded import carried_path
from ..look import PLAIN, Look
from ..scenes.figures import Scene
from ..scenes.panels import Panels
from ..scenes.style import WHITE
from ..scenes.tour import check_scene, has_lines, scene_of

_NOTEBOOK_PIXELS = 480
_FITS_A_PAGE = 420  # pixels
_TIKZ_SIDE = 64  # squares, for TeX's memory
_LETTERED_GIF_SIDE = 32


def checked(format: str, look: Look, board: Shape) -> Look:
    """With the format's own defaults."""
    check_scene(board, look)
    side = Panels(board, look).side
    if format in ("png", "gif", "pdf") and look.labels:
        from ..font import check_glyphs

        check_glyphs(look.labels, look.font)
    if format == "gif" and side > _LETTERED_GIF_SIDE:
        look.refuse(("labels", "line"), f"for a gif of up to {_LETTERED_GIF_SIDE} squares a side")
    if format == "tikz":
        look.refuse(("font",), "not for tikz, which takes the font of your document")
        if side > _TIKZ_SIDE and not look.line_only:
            raise InputError(
                f"tikz has a limit of {_TIKZ_SIDE} squares a side; use pdf or a window"
            )
        return look.but(pixels=look.pixels or _FITS_A_PAGE)
    return look.but(background=look.background or WHITE) if _needs_paper(format, look) else look


def _needs_paper(format: str, look: Look) -> bool:
    """A plotter would draw its outline; but on a screen, a bare line may be lost."""
    return look.line_only and format in ("png", "gif")


def write_picture(tour: Walk, format: str, look: Look) -> Iterator[bytes]:
    look, carried = checked(format, look, tour.board), carried_path(tour, look)
    if format == "gif":
        from .animation import gif

        return iter([gif(tour, look, carried)])
    return iter([drawn(scene_of(tour, look), format, title_for(tour), carried)])


def drawn(scene: Scene, format: str, title: str, carried: str = "") -> bytes:
    match format:
        case "png":
            from .raster import png

            return png(scene, carried)
        case "pdf":
            from .pdf import document

            return document([scene], title, carried)
        case "tikz":
            from .tikz import picture

            return picture(scene, title, carried).encode()
    from .svg import picture as svg

    return svg(scene, title, carried).encode()


def notebook_svg(tour: Walk) -> str:
    from .svg import picture

    scene = scene_of(tour, PLAIN, None if has_lines(tour.board, PLAIN) else _NOTEBOOK_PIXELS)
    scale = min(1, _NOTEBOOK_PIXELS / max(scene.width, scene.height))
    return picture(scene, title_for(tour), scale=scale)


def title_for(tour: Walk) -> str:
    kind = "closed" if tour.closed else "open" if tour.is_whole else "unfinished"
    size, noun = " by ".join(map(str, tour.board.sides)), tour.board.geometry.noun
    return f"{title_of(tour.board.leaper)}, {size}{'' if noun == 'board' else f' {noun}'}, {kind}"
