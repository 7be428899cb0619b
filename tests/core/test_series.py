from nlpstudio.core.working import joined


def test_terms_are_joined_by_their_sign():
    assert joined([2, 3], "×", 6, lead="P(#w) = ", w="#a").text() == "P(#a) = 2 × 3 = 6"
    assert joined([(1, 2), (3, 4)], "+", 14, term="(#a)(#b)", unit="bits").text() == "(1)(2) + (3)(4) = 14 bits"


def test_a_lone_term_is_written_only_if_it_is_not_the_result():
    assert joined([3], "+", 3).text() == "3"
    assert joined([3], "+", 9, term="#a^2").text() == "3^2 = 9"
