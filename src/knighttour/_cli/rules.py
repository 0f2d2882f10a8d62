"""A rule of the user's own, named as FILE.py:NAME."""

from __future__ import annotations

import os
import runpy
import sys
import traceback
from functools import cache
from typing import Any

from .._errors import InputError, RuleFailure, shown
from .console import meant

_files: list[str] = []  # that have been run


def load_rule(word: str) -> Any:
    file, _, name = word.rpartition(":")
    if not file or not name or name.endswith(".py"):
        raise InputError(
            f"a rule is given as FILE.py:NAME, with its function's name: {shown(word)}"
        )
    defined = _run(file)
    if name not in defined:
        hint = meant(name, [key for key, value in defined.items() if callable(value)])
        raise InputError(f"{file} defines no {shown(name)}{hint}")
    if not callable(defined[name]):
        raise InputError(f"{name} in {file} is no function, but {shown(defined[name])}")
    return defined[name]


@cache
def _run(file: str) -> dict[str, Any]:
    """As Python would import it, with its folder on the path."""
    if not os.path.isfile(file):
        raise InputError(f"cannot read {file}: there is no such file")
    _files.append(file)
    sys.path.append(os.path.dirname(os.path.abspath(file)))
    try:
        return runpy.run_path(file, run_name="rules")
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load {file}: {_account(error)}") from None


def failure_words(failure: RuleFailure) -> str:
    return f"the rule {failure.rule} raised {_account(failure.error)}"


def _account(error: BaseException) -> str:
    frames = [at for at in traceback.extract_tb(error.__traceback__) if at.filename in _files]
    where = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}{': ' * bool(str(error))}{error}{where}"
