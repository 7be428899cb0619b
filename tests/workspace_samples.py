"""Small texts for the tests of workspaces."""

TOY = "Sam feeds the cat. The cat likes Sam. Sam feeds the dog too. The dog likes the cat.\n"
TREES = {
    "pets/cat": "(S (NP (DT The) (NN cat)) (VP (VBZ sleeps)) (. .))\n"
    "(S (NP (DT The) (NN dog)) (VP (VBZ sees) (NP (DT the) (NN cat))) (. .))\n",
    "farm/cow": "(S (NP (DT The) (NN cow)) (VP (VBZ eats) (NP (NN hay))) (. .))\n"
    "(S (NP (DT The) (NN goat)) (VP (VBZ sees) (NP (DT the) (NN cow))) (. .))\n"
    "(S (NP (DT The) (NN café)) (VP (VBZ sleeps)) (. .))\n",
}
ARPA = """\\data\\
ngram 1=5
ngram 2=3

\\1-grams:
-1.0 <unk>
-99 <s> -0.3
-0.6 </s>
-0.5 the -0.2
-0.5 cat -0.1

\\2-grams:
-0.2 <s> the
-0.3 the cat
-0.4 cat </s>

\\end\\
"""
