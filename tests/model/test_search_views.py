"""The concordance, collocations, keywords, trends and profiles, as a program sees them."""

import csv
import json
import math

import pytest
from scipy import stats

import nlpstudio as nlp
from nlpstudio.cli.main import parse_arguments, run_command
from nlpstudio.core.corpus.loading import build_corpus
from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.text.documents import Document, Reading
from nlpstudio.model.corpus.builder import Clause, build_query, read_query
from nlpstudio.model.corpus.trends import split_queries

SPEECHES = """text,year,label,day
War and more war came. We want peace.,1900,Red,31.01.2020
Peace came at last.,1901,Blue,01.02.2020
"We want peace, real peace.",1910,Red,02.02.2020
No year has this war.,,Blue,
"""


@pytest.fixture
def speeches(write):
    return nlp.corpus(write("speeches.csv", SPEECHES), text_column="text")


def column(result, name):
    return result.to_dict()[name]


def test_a_frequency_list_of_any_position_leads_to_its_lines():
    text = nlp.corpus(text='A big dog ran. A "Big" cat sat. A red dog sat. Dog.')
    assert column(text.search("a * *").frequencies, "Word") == ["a big dog", 'a "big" cat', "a red dog"]
    assert list(text.search("a * *", position="2").frequencies.rows()) == [("big", 2, 2 / 3), ("red", 1, 1 / 3)]
    assert column(text.search("dog", position="L1").frequencies, "Word") == ["big", "red", "(none)"]
    assert column(text.search("a * *", position="last", only="dog"), "Match") == ["A big dog", "A red dog"]
    assert len(text.search("a * *", only="nothing")) == 0


def test_three_levels_of_sorting_a_sample_and_filters():
    text = nlp.corpus(text="B x b 2. A x b 3. B x a 4. A x b 1. C far far x.")
    lines = text.search("x", sort="L1", sort_2="R1", sort_3="R2")
    assert [right[:3] for right in column(lines, "Right")] == ["b 1", "b 3", "a 4", "b 2", "."]
    samples = [column(text.search("x", sample=2, seed=seed), "Right") for seed in (1, 1, 2, 3, 4)]
    assert samples[0] == samples[1]
    assert len({tuple(each) for each in samples}) > 1
    assert (len(samples[0]), text.search("x", sample=2).total) == (2, 5)
    assert len(text.search("x", near="c", left=3)) == 1
    assert len(text.search("x", near="c", left=2)) == 0
    assert len(text.search("x", near='"b"', not_near="a", left=1, right=1)) == 1


def test_an_export_has_whole_words_and_all_metadata(write, tmp_path):
    filler = " ".join(["extraordinärily"] * 20)
    corpus = nlp.corpus(write("a.csv", f"text,year,party\n{filler} x {filler},1900,Red\nx y,950,Blue\n"))
    corpus.search("x", sort="field:year").save(tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        first, second = csv.DictReader(stream)
    assert (first["Left"], first["Right"], first["year"], first["party"]) == ("", "y", "950", "Blue")
    assert set(second["Left"].split() + second["Right"].split()) == {"extraordinärily"}


def test_the_reading_and_the_forms_are_shown():
    text = nlp.corpus(text="The United States. United America. America.")
    working = str(text.search("united states|america").explain())
    assert "“united”, then (“states” or “america”)" in working
    assert "“united states” (1), “united america” (1)" in working


def test_collocates_of_a_query_on_one_side():
    text = nlp.corpus(text="Old big dog ran. Old big cat ran. Old men ran off.")
    found = text.collocations(word="big (dog|cat)", left=1, right=0, min_count=1)
    ((word, count, _, pmi, log_dice, t),) = found.rows()
    expected = 2 * 3 / 8  # 2 tokens are near, and 3 of the 8 outside the hits are "old"
    assert (word, count) == ("old", 2)
    assert (pmi, t) == pytest.approx((math.log2(2 / expected), (2 - expected) / math.sqrt(2)))
    assert log_dice == pytest.approx(14 + math.log2(2 * 2 / (2 + 3)))


def test_keywords_have_effect_size_rates_and_range(write):
    corpus = nlp.corpus(write("a.csv", "text,label\nwar war a,x\nwar b,x\nwar a a a,y\n"), look_at="label: x")
    rows = {row[0]: row[4:] for row in corpus.keywords(min_count=1, measure="log_ratio").rows()}
    assert rows["war"] == pytest.approx((math.log2((3 / 5) / (1 / 4)), 600_000, 250_000, 2, 1))
    assert rows["b"] == pytest.approx((math.log2((1 / 5) / (0.5 / 4)), 200_000, 0, 1, 0))


def test_a_trend_has_rates_with_wilsons_intervals(speeches):
    trend = speeches.trends(["war", "peace"])
    assert column(trend, "Year") == ["1900", "1901", "1910"] * 2
    assert column(trend, "Hits") == [2, 0, 0, 1, 1, 2]
    for _, _, hits, tokens, rate, low, high in trend.rows():
        interval = stats.binomtest(hits, tokens).proportion_ci(method="wilson")
        assert (rate, low, high) == pytest.approx(
            [1e6 * each for each in (hits / tokens, *interval)], rel=1e-4, abs=1e-3
        )
    assert column(trend.lines(5), "Right") == [", real peace.", "."]
    assert "leaves out 1 document" in str(trend.explain())
    assert all("=" in str(trend.explain(row)) for row in range(len(trend)))


def test_trends_by_step_date_and_category(speeches):
    def cells(**settings):
        return [row[1:-4] for row in speeches.trends("peace", **settings).rows()]

    assert cells(step=10) == [("1900–1909", 2), ("1910–1919", 2)]
    assert cells(along="day", step="month") == [("2020-01", 1), ("2020-02", 3)]
    assert cells(along="day", step="week") == [("week of 2020-01-27", 4)]
    assert cells(along="label") == [("Red", 3), ("Blue", 1)]
    assert cells(split_by="label") == [("Red", "1900", 1), ("Red", "1910", 2), ("Blue", "1901", 1)]
    assert sum(hits for _, hits in cells(along="position in the text")) == 4


def test_dates_that_could_be_read_two_ways_are_refused(write):
    corpus = nlp.corpus(write("a.csv", "text,day\nsome words here,3/4/2021\nmore words here,5/4/2021\n"))
    with pytest.raises(nlp.StudioError, match="day or the month"):
        corpus.trends("words", along="day")


def test_risers_and_fallers_agree_with_a_regression(speeches):
    result = speeches.trends(subject="changes", min_count=2)
    years = [1900] * 8 + [1901] * 4 + [1910] * 5
    is_peace = [0] * 7 + [1] + [1, 0, 0, 0] + [0, 0, 1, 0, 1]
    line = stats.linregress(years, is_peace)
    assert next(result.rows()) == pytest.approx(("peace", 4, line.rvalue * math.sqrt(17), 1e6 * line.slope))
    assert column(result, "Word")[-1] == "war"


def test_commas_inside_a_query_do_not_divide_it():
    assert split_queries(r'a b, "," []{0,3} "x", 1,500,c\, d,') == ["a b", '"," []{0,3} "x"', "1,500", r"c\, d"]


def test_a_profile_finds_modifiers_verbs_and_company():
    text = nlp.corpus(text="We fed the big old dog. They fed a big dog. The dogs will run.")
    rows = {row[:2]: row[2:] for row in text.profile("dogs", min_count=1).rows()}
    assert rows["Its modifiers", "big"] == pytest.approx((2, 14 + math.log2(2 * 2 / (3 + 2))))
    assert rows["Object of", "feed"][0] == rows["Usual company", "fed"][0] == 2
    assert rows["Subject of", "run"][0] == 1
    untagged = nlp.corpus(text="사람 좋다. 사람 좋다.", language="ko").profile("사람")
    assert [row[:3] for row in untagged.rows()] == [("Usual company", "좋다", 2)]


def test_the_builder_writes_cqp():
    clauses = [
        Clause(attribute="tag", value="PRP$"),
        Clause(attribute="", repeat="{0,3}"),
        Clause(comparison="starts", value="free"),
        Clause("&", "tag", "is not", "JJ"),
    ]
    assert build_query(clauses, True) == r'[tag="PRP\$"] []{0,3} [word="free.*"%c & tag!="JJ"]'


@pytest.mark.parametrize(("query", "hits", "forms"), [("free*", 3, [["free", 2], ["freedom", 1]]), ('"slave"', 0, [])])
def test_the_command(write, capsys, query, hits, forms):
    path = write("a.txt", "Freedom is free. Free it.")
    assert run_command(parse_arguments(["search", query, str(path), "--json"])) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["hits"], printed["forms"]) == (hits, forms)
    assert run_command(parse_arguments(["search", "[free", str(path)])) == 2
    assert "at character 2" in capsys.readouterr().err


@pytest.fixture
def toy():
    return build_corpus(Reading("toy", [Document("toy", b"We want peace.")]), CountingOptions())


@pytest.mark.parametrize(
    ("query", "built"),
    [
        (r'[tag="PRP\$"] []{0,3} [word="free.*"%c & tag!="JJ"]', None),
        ('[lemma="be" | word=".*ing" & tag="VBG"] [word=".*a.*"]', None),
        ('(?longest) [word="war"] [tag="NN"]?', None),
        ('[pos="JJ"] "people"', '[tag="JJ"] [word="people"]'),
        ("free* people", '[word="free.*"%c] [word="people"%c]'),
    ],
)
def test_the_builder_reads_a_query_back(toy, query, built):
    assert build_query(*read_query(query, toy)) == (built or query)


@pytest.mark.parametrize(
    "query",
    ["", "war|peace", "the * of", "[free", '"wom(a|e)n"', '"a"%c "b"', '"a"{2} "b"', '<s> "We"', '".*"', '"a" "b"?'],
)
def test_the_builder_takes_no_query_that_it_would_change(toy, query):
    assert read_query(query, toy) is None


def test_a_column_that_is_taken_for_the_labels_keeps_its_own_name(write):
    rows = "".join(f"We want peace {place}.,{'Red' if place % 2 else 'Blue'}\n" for place in range(6))
    books = nlp.corpus(write("speeches.csv", f"text,party\n{rows}"))
    assert books.trends("peace").to_dict()["Party"] == ["Blue", "Red"]
    assert books.trends("peace", along="label").to_dict()["Label"] == ["Blue", "Red"]
    assert list(books.documents().to_dict()) == ["Document", "Party", "Tokens"]
