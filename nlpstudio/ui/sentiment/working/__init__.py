"""The wording of the Sentiment tab's working."""
