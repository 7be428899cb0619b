"""The Automata page of the Syntax tab."""
