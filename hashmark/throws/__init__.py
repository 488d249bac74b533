"""A tracked play within its game: how callers send one, and what each throw is worth."""
