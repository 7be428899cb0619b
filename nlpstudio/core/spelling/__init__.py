"""Finding misspelt words and ranking their corrections."""
