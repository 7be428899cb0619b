"""Hidden Markov part-of-speech taggers."""
