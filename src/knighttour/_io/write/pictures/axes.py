"""A tour on a matplotlib Axes, with a square's centre at (x, y) = (column, row)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...._errors import InputError, shown
from ...._model.walk import Walk
from ..look import Look
from .figures import DIGIT_DROP, Boxes, Disc, Line, Text
from .panels import Panels
from .scene import scene_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot(tour: Walk, look: Look, ax: Axes | None) -> Axes:
    try:
        from matplotlib import axes, patches, pyplot, textpath, transforms
        from matplotlib.path import Path
    except ImportError:
        raise InputError("plot needs matplotlib: pip install 'knighttour[plot]'") from None
    if ax is None:
        ax = pyplot.gca()
    elif not isinstance(ax, axes.Axes):
        raise InputError(f"ax must be a matplotlib Axes, not {shown(ax)}")
    scene, panels = scene_of(tour, look), Panels(tour.board, look)
    left, top = panels.cols.start - 0.5, panels.rows.start - 0.5
    ax.set_axis_off()
    if scene.image:
        extent = left, left + panels.wide, top + panels.tall, top
        ax.imshow(scene.image.convert("RGB"), extent=extent)
        return ax

    to_squares = transforms.Affine2D().translate(-scene.margin, -scene.margin)
    to_squares.scale(1 / scene.cell).translate(left, top)
    (x0, y0), (x1, y1) = to_squares.transform([(0, 0), (scene.width, scene.height)])
    ax.set(xlim=(x0, x1), ylim=(y1, y0), aspect="equal")
    ax.apply_aspect()
    points = ax.get_window_extent().width * 72 / ax.figure.dpi / scene.width  # to a pixel

    def add(path: Path, fill: str | None, edge: str | None = None, width: float = 0) -> None:
        patch = patches.PathPatch(
            to_squares.transform_path(path),
            facecolor=fill or "none",
            edgecolor=edge or "none",
            linewidth=width * points,
            capstyle="round",
            joinstyle="round",
            snap=None if edge else False,  # or a thin letter, such as i, may vanish
        )
        ax.add_artist(patch)

    for figure in scene.joined():
        match figure:
            case Boxes(corners, size, colour):
                box = Path.unit_rectangle().transformed(transforms.Affine2D().scale(*size))
                boxes = (box.transformed(transforms.Affine2D().translate(*at)) for at in corners)
                add(Path.make_compound_path(*boxes), colour)
            case Line(path, colour, width):
                add(Path(path), None, colour, width)
            case Disc(centre, radius, fill, outline, width):
                add(Path.circle(centre, radius), fill, outline, width)
            case Text((x, y), text, height, colour):
                letters = textpath.TextPath((0, 0), text, 0.9 * height)
                middle = letters.get_extents().intervalx.mean()
                upright = transforms.Affine2D().scale(1, -1)
                upright.translate(x - middle, y + DIGIT_DROP * height)
                add(upright.transform_path(letters), colour)
    return ax
