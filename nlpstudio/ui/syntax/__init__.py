"""The Syntax tab."""
