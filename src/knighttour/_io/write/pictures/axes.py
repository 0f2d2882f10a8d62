"""A tour on a matplotlib Axes, with a square's centre at (x, y) = (column, row)."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib import __version_info__, cbook, colors, patches, textpath, transforms
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.path import Path

from ...._errors import InputError, OptionError, shown
from ...._model.walk import Walk
from ..font import FONT_SCALE, OUR_FONT, check_glyphs, needs_shaping
from ..look import FLAGS, Look, read_look
from ..scenes.figures import BASELINE, Boxes, Disc, Figure, Line, Scene, Text
from ..scenes.line import trails
from ..scenes.panels import Panels
from ..scenes.style import CLEAR, palette_of
from ..scenes.tour import check_scene, has_lines, scene_of

_SHAPES_TEXT = __version_info__ >= (3, 11)


def plot(tour: Walk, options: dict[str, Any], ax: Axes | None) -> Axes:
    if not isinstance(ax, Axes | None):
        raise InputError(f"ax must be a matplotlib Axes, not {shown(ax)}")
    look, style = _read_options(tour, options)
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.gca()
    scene, panels = scene_of(tour, look), Panels(tour.board, look)
    left, top = panels.cols.start - 0.5, panels.rows.start - 0.5
    ax.set_axis_off()
    if scene.image:
        extent = left, left + panels.wide, top + panels.tall, top
        ax.imshow(scene.image.convert("RGBA" if scene.is_translucent else "RGB"), extent=extent)
        return ax
    easel = _Easel(ax, scene, left, top)
    if not (look.line and (style or look.color or look.line_only)):
        easel.draw(scene)
        return ax
    first, stop, _ = scene.moves.indices(len(scene.figures))
    easel.draw(scene._replace(figures=scene.figures[:first]))
    _add_lines(easel, tour, look, style)
    easel.draw(scene._replace(figures=scene.figures[stop:], paper=CLEAR))
    return ax


def _read_options(tour: Walk, options: dict[str, Any]) -> tuple[Look, dict[str, Any]]:
    """Ours, and those for matplotlib's line."""
    try:
        style = cbook.normalize_kwargs(options, Line2D)
    except TypeError as error:
        raise OptionError(str(error)) from None
    ours = {name: style.pop(name) for name in FLAGS if name in style}
    _check_style(style)
    colour: Any = ours.get("color")
    is_several = np.iterable(colour) and not _is_colour(colour) and not isinstance(colour, str)
    ours["color"] = list(map(_as_css, colour)) if is_several else _as_css(colour)
    look = read_look(tour.board, ours | {"background": _as_css(ours.get("background"))})
    look.check_labels(len(tour))
    check_scene(tour.board, look)
    check_glyphs(look.labels or (), look.font)
    if not _SHAPES_TEXT and any(map(needs_shaping, look.labels or ())):
        raise InputError("these labels need matplotlib 3.11, which joins and orders their letters")
    if style and not (look.line and has_lines(tour.board, look)):
        raise InputError(
            f"{next(iter(style))} is for a line, which this picture has not; see line_only"
        )
    if style and not (look.color or look.line_only):  # so that there is one line to dash or name
        look = look.but(color=palette_of(look).line[-2:][:1])
    return look, style | ({"color": colour} if _is_colour(colour) else {})


def _check_style(style: dict[str, Any]) -> None:
    for name, value in style.items():
        if not hasattr(Line2D, f"set_{name}"):
            raise OptionError(
                f"unknown option {shown(name)}; choose from {', '.join(FLAGS)}, "
                "or those of a matplotlib line"
            )
        try:
            Line2D([], []).set(**{name: value})
        except (ValueError, TypeError, AttributeError):
            raise InputError(f"matplotlib does not take {shown(value)} as {name}") from None


def _is_colour(value: Any) -> bool:
    is_names = isinstance(value, tuple | list) and all(isinstance(part, str) for part in value)
    return not is_names and colors.is_color_like(value)


def _as_css(colour: Any) -> Any:
    return colors.to_hex(colour, keep_alpha=True) if _is_colour(colour) else colour


def _add_lines(easel: _Easel, tour: Walk, look: Look, style: dict[str, Any]) -> None:
    panels = Panels(tour.board, look)
    for trail in trails(tour, look, easel.scene):
        points = trail.points + np.array([panels.cols.start, panels.rows.start])
        x, y = np.insert(points, np.flatnonzero(trail.jumps)[1:], np.nan, axis=0).T
        line = Line2D(x, y, linewidth=trail.width * easel.points, color=trail.colour, zorder=1)
        line.set(**{"solid_capstyle": "round", "solid_joinstyle": "round"} | style)
        easel.ax.add_line(line)
        style.pop("label", None)  # a legend names a gradient once


class _Easel:
    """Sets the axes' limits to a scene, and adds its figures as patches."""

    def __init__(self, ax: Axes, scene: Scene, left: float, top: float) -> None:
        self.ax, self.scene = ax, scene
        self.to_squares = transforms.Affine2D().translate(-scene.margin, -scene.margin)
        self.to_squares.scale(1 / scene.cell).translate(left, top)
        (x0, y0), (x1, y1) = self.to_squares.transform([(0, 0), (scene.width, scene.height)])
        ax.set(xlim=(x0, x1), ylim=(y1, y0), aspect="equal")
        ax.apply_aspect()
        self.points = ax.get_window_extent().width * 72 / ax.figure.dpi / scene.width  # to a pixel

    def draw(self, scene: Scene) -> None:
        for figure in scene.joined():
            self._draw(figure)

    def _draw(self, figure: Figure) -> None:
        match figure:
            case Boxes(corners, size, colour):
                box = Path.unit_rectangle().transformed(transforms.Affine2D().scale(*size))
                boxes = (box.transformed(transforms.Affine2D().translate(*at)) for at in corners)
                self._add(Path.make_compound_path(*boxes), colour)
            case Line(path, colour, width):
                self._add(Path(path), None, colour, width)
            case Disc(centre, radius, fill, outline, width):
                self._add(Path.circle(centre, radius), fill, outline, width)
            case Text((x, y), text, height, colour, _, file) if text.strip():
                font = FontProperties(fname=file or OUR_FONT)
                letters = textpath.TextPath(
                    (0, 0), text.replace("$", r"\$"), FONT_SCALE * height, font
                )
                middle = letters.get_extents().intervalx.mean()
                upright = transforms.Affine2D().scale(1, -1)
                upright.translate(x - middle, y + BASELINE * height)
                self._add(upright.transform_path(letters), colour)

    def _add(self, path: Path, fill: str | None, edge: str | None = None, width: float = 0) -> None:
        patch = patches.PathPatch(
            self.to_squares.transform_path(path),
            facecolor=fill or "none",
            edgecolor=edge or "none",
            linewidth=width * self.points,
            capstyle="round",
            joinstyle="round",
            snap=None if edge else False,  # or a thin letter, such as i, may vanish
        )
        self.ax.add_artist(patch)
