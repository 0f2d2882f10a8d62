"""Used from Cython only."""
