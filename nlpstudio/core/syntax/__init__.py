"""Automata, hidden Markov taggers and chart parsing."""
