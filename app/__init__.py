"""The Hashmark service."""
