"""The version of a file's format, and the leaper that comes with it."""

from __future__ import annotations

import re

from ...._errors import InputError, shown
from ...._model.notation import read_leaper
from ...._model.piece import Leaper
from ...marks import LEAPERS_VERSION, REMARK_MARK

_REMARK = re.compile(rf"(?m)^[ \t]*{REMARK_MARK}(\d{{1,9}})(?:: leaper (\d+,\d+)(?![.,]?\d))?.*")


def stated_leaper(version: int, leaper: object) -> Leaper | None:
    if version > LEAPERS_VERSION:
        raise InputError(
            f"the file has format {shown(version)}, newer than this release reads "
            f"({LEAPERS_VERSION}); upgrade knighttour"
        )
    if version == LEAPERS_VERSION and leaper is None:
        raise InputError(
            f"the file has format {version} but names no leaper, so it is damaged; or it is "
            "from a newer release, and you must upgrade knighttour"
        )
    return None if leaper is None else read_leaper(leaper)


def without_remarks(text: str) -> tuple[str, Leaper | None]:
    """The text with empty lines in their place, and the leaper that they name."""
    if REMARK_MARK not in text:
        return text, None
    leapers = {stated_leaper(int(found[1]), found[2]) for found in _REMARK.finditer(text)}
    if len(leapers) > 1:
        raise InputError("the file names several leapers; give each its own file")
    return _REMARK.sub("", text), next(iter(leapers), None)
