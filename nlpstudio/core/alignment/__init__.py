"""Minimum edit distance and alignment."""
