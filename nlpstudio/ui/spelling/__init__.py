"""The Spelling tab."""
