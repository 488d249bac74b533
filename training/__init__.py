"""Offline fitting and evaluation of the models that the service loads."""
