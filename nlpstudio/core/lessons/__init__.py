"""Guided lessons: their files, where their answers are found, and how a reply is marked."""
