"""Readers of tours and puzzles: one tokenizer, and a reader for each kind of layout."""
