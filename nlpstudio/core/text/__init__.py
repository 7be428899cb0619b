"""From files and bytes to tokens and sentences."""
