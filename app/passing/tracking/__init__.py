"""Tracking files to plays: each Big Data Bowl layout, as CSV or parquet, and our own JSON."""

from app.passing.tracking.files import File, find_files
from app.passing.tracking.reader import PlayReader, Skipped, read_plays

__all__ = ["File", "PlayReader", "Skipped", "find_files", "read_plays"]
