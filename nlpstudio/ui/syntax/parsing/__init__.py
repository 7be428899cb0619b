"""The Parsing page of the Syntax tab."""
