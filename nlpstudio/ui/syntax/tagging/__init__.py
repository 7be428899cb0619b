"""The Tagging page of the Syntax tab."""
