"""Fits and scores the completion model."""
