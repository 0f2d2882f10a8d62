"""The web viewer: a local server, and what its page can ask of the solver."""
