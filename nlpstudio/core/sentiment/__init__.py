"""Sentiment analysis and text classification: lexicons, learned models, and their evaluation."""
