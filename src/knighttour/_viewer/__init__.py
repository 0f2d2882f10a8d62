"""The web viewer: a local server, and the page that it serves."""
