"""Thin commands over the core. They need no display."""
