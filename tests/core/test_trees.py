import pytest

from nlpstudio.core.text.trees import MAX_DEPTH, Tree, TreeError, parse_trees, rule_spans

PASSIVE = "( (S (NP-SBJ-1 (PRP It)) (VP (VBD was)\n (VP=2 (VBN seen) (NP (-NONE- *-1)) (-LRB- -LRB-))) (. .)) )"


def test_trees_lose_their_bare_wrapper_and_print_on_one_line():
    first, second = parse_trees("# a comment\n( (NP (DT a)\n  (NN cat) ))(X y)")
    assert first == Tree("NP", (Tree("DT", ("a",)), Tree("NN", ("cat",))))
    assert (str(first), str(second)) == ("(NP (DT a) (NN cat))", "(X y)")


def test_rules_have_no_words_function_tags_or_traces():
    assert rule_spans(PASSIVE) == [
        ("NP → PRP", 0, 0),
        ("VP → VBN -LRB-", 2, 3),
        ("VP → VBD VP", 1, 3),
        ("S → NP VP .", 0, 4),
    ]
    assert rule_spans("(S (NP (-NONE- *)))") == rule_spans("(NN cat)") == rule_spans("") == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [("(A b)\n(S (NP a)\n", "starts on line 2 lacks"), ("(A b))", "line 1 has “\\)”"), ("(A " * 9999, "200 deep")],
    ids=["open", "closed", "deep"],
)
def test_bad_brackets_name_their_line(text, cause):
    with pytest.raises(TreeError, match=cause):
        parse_trees(text)


def test_the_deepest_tree_can_be_used():
    text = "(A " * MAX_DEPTH + "b" + ")" * MAX_DEPTH
    [tree] = parse_trees(text)
    assert (str(tree), tree.tagged_words(), len(rule_spans(text))) == (text, [("b", "A")], MAX_DEPTH - 1)
