"""The views of the Sentiment tab."""
