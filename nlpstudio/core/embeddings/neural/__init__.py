"""The neural language models in which word vectors were first learnt."""
