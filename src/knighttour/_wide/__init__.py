"""The core's engines, compiled again for graphs with over eight moves from a vertex.

They have no source but that in `_core`, which `setup.py` builds with this folder's `moves.pxd`.
So a set of the knight's moves stays one byte, and its loops stay unrolled.
"""
