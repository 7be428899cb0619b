"""The learning rules of word2vec and GloVe, cut into turns that threads can share."""
