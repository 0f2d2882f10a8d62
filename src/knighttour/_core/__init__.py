"""The Cython engines. They trust their arguments: the Python layer checks first."""
