"""Saved workspaces: the state of every tab as one file, and the last state as a folder."""
