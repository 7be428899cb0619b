"""The views that explore a set of vectors."""
