"""How far the sweeps go: a sample for `make test`, and all of each for `make test-long`."""

import os

import pytest

IS_LONG = bool(os.environ.get("KNIGHTTOUR_LONG"))


def effort(quick, long):
    return long if IS_LONG else quick


def sample(items, one_in):
    return items if IS_LONG else items[::one_in]


def slow(*arguments):
    """A case of a parametrized test that is left to `make test-long` and CI."""
    return pytest.param(*arguments, marks=pytest.mark.slow)
