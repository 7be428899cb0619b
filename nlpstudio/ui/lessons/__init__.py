"""The dock of guided lessons."""
