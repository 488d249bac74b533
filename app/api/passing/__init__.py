"""The passing routes."""
