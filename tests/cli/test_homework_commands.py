import json
import re
import shutil
import subprocess
from html import unescape

import pypdfium2
import pytest
from lxml import etree

from nlpstudio.core.errors import FileError
from nlpstudio.core.exercises.class_list import read_class_list
from nlpstudio.core.exercises.files import HandIn, read_assignment, read_mark_scheme
from nlpstudio.core.exercises.latex import paper_latex
from nlpstudio.core.exercises.moodle import question_bank
from nlpstudio.core.exercises.paper import key_of
from nlpstudio.core.exercises.pdf import paper_pdf
from nlpstudio.core.exercises.question import Exercise, Grid, Part, Slip, Solution
from nlpstudio.core.progress import Cancelled
from nlpstudio.core.working import Formula
from nlpstudio.model.exercises.catalogue import TOPICS, practice_exercise
from nlpstudio.model.exercises.homework import Homework, file_name, write_homework

NAMES = ["Ada Lovelace", "Łukasz Żółć", "Иван Петров"]
MARKUP = '#panic("x") $\\input{x} & <b>_%]]> {1:NM:=1}'
AWKWARD = Exercise(
    MARKUP,
    [MARKUP, Grid([[MARKUP], ["[1]"]]), Formula("P(#w)", w=MARKUP)],
    [Part(MARKUP, Solution("a}b #~*", [Slip("x", "a}b")]), "Try again.", [MARKUP])],
)


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework") / "week"
    write_homework(Homework("Week 3", ["kappa", "noisy-channel"], NAMES, "secret-seed"), folder)
    return folder


def pdf_text(source):
    with pypdfium2.PdfDocument(source) as document:
        return " ".join(page.get_textpage().get_text_bounded() for page in document)


def right_hand_in(week, place):
    student = read_mark_scheme(week / "lecturer" / "marking.nlpmarking").students[place]
    return HandIn(student.code, "", [[each.shown for each in parts] for parts in student.solutions])


def test_each_student_gets_a_sheet_and_an_assignment_without_answers(week):
    for place, name in enumerate(NAMES):
        kappa = right_hand_in(week, place).replies[0][2]
        sheet = pdf_text(week / "students" / f"{name}.pdf")
        assignment = (week / "students" / f"{name}.nlphomework").read_text("utf-8")
        assert name in sheet and "kappa" in sheet
        for text in (sheet, assignment, (week / "lecturer" / "latex" / f"{name} sheet.tex").read_text("utf-8")):
            assert kappa not in text and "secret-seed" not in text and "Answer" not in text
        assert f"Answer: {kappa}" in pdf_text(week / "lecturer" / "keys" / f"{name} key.pdf")
    assert len(list((week / "students").iterdir())) == 6
    assert all(name in pdf_text(week / "lecturer" / "all sheets.pdf") for name in NAMES)
    with pypdfium2.PdfDocument(week / "lecturer" / "all sheets.pdf") as pile:
        assert len(pile) == 5  # a blank back between the three sheets


def test_the_command_repeats_a_homework_from_its_seed_and_replaces_nothing(week, run, write, tmp_path):
    words = "exercises", "kappa", "noisy-channel", "--students", write("class.txt", "\n".join(NAMES))
    words += "--title", "Week 3", "--seed", "secret-seed", "--out", tmp_path / "again"
    assert run(*words)[0] == 0
    marking = "lecturer/marking.nlpmarking"
    assert (tmp_path / "again" / marking).read_bytes() == (week / marking).read_bytes()
    status, _, error = run(*words)
    assert status == 2 and "is not empty" in error
    assert "no topic “kapa”" in run("exercises", "kapa", "--out", tmp_path / "x")[2]
    assert "1 to 2,000" in run("exercises", "--variants", 0, "--out", tmp_path / "x")[2]


def test_a_cancelled_homework_leaves_nothing(tmp_path):
    def cancel(share, activity):
        if activity.startswith("Typesetting"):
            raise Cancelled

    with pytest.raises(Cancelled):
        write_homework(Homework("T", ["kappa"], ["A"]), tmp_path / "week", cancel)
    assert list(tmp_path.iterdir()) == []


def test_marks_are_recomputed_and_the_code_alone_says_whose_they_are(week, answer, run, write, tmp_path):
    ada, lukasz = right_hand_in(week, 0), right_hand_in(week, 1)
    write("in/a/Ada.nlphandin", ada.to_bytes())
    write("in/copy.nlphandin", ada.to_bytes())
    claims = {"name": "Иван Петров", "student": "Иван Петров", "variant": 0, "marks": [3, 2]}
    replies = [[lukasz.replies[0][0], "1/0", ""], [lukasz.replies[1][0].upper(), "9"]]
    write("in/b.nlphandin", json.dumps(json.loads(lukasz.to_bytes()) | claims | {"replies": replies}))
    write("in/cut.nlphandin", ada.to_bytes()[:60])
    write("in/other.nlphandin", HandIn("0" * 20, "", ada.replies).to_bytes())
    write("in/short.nlphandin", HandIn(ada.code, "", [["1"]]).to_bytes())
    write("in/deep.nlphandin", "[" * 100_000)
    write("in/.DS_Store", "x")
    shutil.copy(week / "students" / "Ada Lovelace.nlphomework", tmp_path / "in")
    marking = week / "lecturer" / "marking.nlpmarking"

    found = answer("mark", marking, tmp_path / "in", "--out", tmp_path / "marks.csv")
    assert [(each["student"], each["marks"]) for each in found["students"]] == list(
        zip(NAMES, [[3, 2], [1, 1], [0, 0]], strict=True)
    )
    assert [each["remark"] for each in found["students"]] == [
        "The same hand-in came as copy.nlphandin and a/Ada.nlphandin.",
        "Signed “Иван Петров”.",
        "No hand-in.",
    ]
    reasons = {each["file"].partition(".")[0]: each["reason"] for each in found["unmarked"]}
    assert reasons.keys() == {"cut", "other", "short", "deep", "Ada Lovelace"}
    assert "damaged" in reasons["cut"] and "another homework" in reasons["other"]
    assert reasons["Ada Lovelace"] == "is an assignment, not a hand-in"
    assert "Łukasz Żółć,2,Signed “Иван Петров”.,1,1,b.nlphandin" in (tmp_path / "marks.csv").read_text("utf-8-sig")

    write("in/second.nlphandin", lukasz.to_bytes())
    printed = run("mark", marking, tmp_path / "in")[1]
    assert printed.count("One of 2 different hand-ins") == 2 and "2 of 3 students handed in" in printed


def test_any_damage_to_an_assignment_gets_a_message(write, tmp_path):
    write_homework(Homework("T", [AWKWARD], ["A"]), tmp_path / "week")
    path = tmp_path / "week" / "students" / "A.nlphomework"
    assert read_assignment(path).questions[0].text() == AWKWARD.question.text()
    whole = path.read_text("utf-8")
    for old, new in [('"P(#w)"', "7"), ('"code": "', '"code": "../'), ('"rows"', '"r"'), ("{", "[")]:
        with pytest.raises(FileError, match="damaged"):
            read_assignment(write("bad.nlphomework", whole.replace(old, new)))
    with pytest.raises(FileError, match="newer"):
        read_assignment(write("new.nlphomework", whole.replace('"version": 1', '"version": 2')))


@pytest.mark.parametrize(
    "content",
    [
        "Ada King\nJosé de León\n",
        "Name\r\n\r\nAda King\r\nJosé de León".encode("utf-16"),
        "First name,Last name,ID number,Email address\nAda,King,1,a@x.org\nJosé,de León,2,j@x.org\n",
        "NLP, autumn\n\nSurname;First name;Group\nKing;Ada;1\nde León;José;2\nTotal;;2\n",
        "ID\tFull name\n17\tAda King\n4\tJosé de León\n",
        '"Ada\nKing"\nJosé de León\n',
        'Name,Address\r\nAda King,"1 High St,\n\nLeeds"\r\n"José\nde León",Madrid\r\n'.encode(),
        'NLP\n"First\nname";"Last\nname"\nAda;King\nJosé;"de\nLeón"\n',
        'ID\tFull name\n17\t"Ada\nKing"\n4\tJosé de León\n',
    ],
)
def test_a_class_list_is_read_as_people_save_it(write, content):
    assert read_class_list(write("class.csv", content)) == ["Ada King", "José de León"]


def test_namesakes_and_awkward_names_get_files_of_their_own(write):
    assert read_class_list(write("a.csv", "name,id\nLi Wei,7\nLi Wei,9\n")) == ["Li Wei (7)", "Li Wei (9)"]
    assert read_class_list(write("b.txt", "King, Ada\nKing, Ada\n")) == ["King, Ada", "King, Ada (2)"]
    assert read_class_list(write("c.txt", 'Ada King\n"Bo Li\nCy Young\n')) == ["Ada King", '"Bo Li', "Cy Young"]
    assert list(map(file_name, ["../a:b", "con", "..", "é" * 200])) == ["_a_b", "_con", "_", "é" * 60]


def test_every_topic_and_any_text_can_be_typeset():
    key = key_of(MARKUP, "Ζωή", [AWKWARD, *(practice_exercise(topic, 0) for topic in TOPICS)])
    text = pdf_text(paper_pdf(key))
    assert '#panic("x")' in text and "Ζωή" in text and all(topic.title[:5] in text for topic in TOPICS.values())


def test_a_long_table_is_cut_and_not_shrunk():
    words = [f"word{place}" for place in range(12)]
    exercise = Exercise("Long", [Grid([["w", *words], ["P(w)", *["0.08333"] * 12]])], AWKWARD.parts)
    text = pdf_text(paper_pdf(key_of("Key", "Ada", [exercise])))
    assert text.count("P(w)") == 3 and all(word in text for word in words)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(write):
    latex = paper_latex(key_of(MARKUP, "Иван", [AWKWARD, *(practice_exercise(topic, 0) for topic in TOPICS)]))
    path = write("key.tex", latex)
    subprocess.run(
        ["pdflatex", "-halt-on-error", path.name], cwd=path.parent, check=True, capture_output=True, input=b""
    )
    assert r"\drawn{Иван}" in latex and "[U+" not in latex
    assert "20. CKY parsing" in pdf_text(path.with_suffix(".pdf"))


def gaps_of(question):
    """As Moodle cuts them up: a ~ or # divides, unless a backslash or an ampersand comes before it."""
    gaps = re.findall(r"\{1:(NUMERICAL|SHORTANSWER):(.*?)(?<!\\)\}", question.findtext("questiontext/text"))
    return [(kind, [re.split(r"(?<![\\&])#", each) for each in choices.split("~")]) for kind, choices in gaps]


def test_the_moodle_bank_has_a_category_a_question_and_a_gap_a_part(run, tmp_path):
    words = "exercises", "kappa", "noisy-channel", "--variants", 2, "--seed", 1, "--title", "NLP/1"
    assert run(*words, "--moodle", tmp_path / "bank.xml")[0] == 0
    content = (tmp_path / "bank.xml").read_bytes()
    quiz = etree.fromstring(content)
    assert content.startswith(b"<?xml") and quiz.tag == "quiz"
    assert [each.get("type") for each in quiz] == ["category", "cloze", "cloze"] * 2
    assert quiz[0].findtext("category/text") == "$course$/top/NLP∕1/1. Cohen's kappa"
    assert "<mfrac>" in quiz[1].findtext("generalfeedback/text") and quiz[1].findtext("name/text")

    kappa, channel = Homework("", ["kappa", "noisy-channel"], ["A"], "1").variants()[0]
    for (kind, choices), part in zip(gaps_of(quiz[1]), kappa.parts, strict=True):
        right, margin = map(float, choices[0][0].removeprefix("=").split(":"))
        assert kind == "NUMERICAL" and right == pytest.approx(part.solution.value)
        assert margin == pytest.approx(abs(right) / 100, rel=0.01)
        assert choices[-1] == ["%0%*", part.hint]
    kind, choices = gaps_of(quiz[4])[0]
    assert (kind, choices[0]) == ("SHORTANSWER", [f"={channel.parts[0].solution.value}"])


def test_a_users_text_cannot_make_or_break_a_moodle_gap():
    _, question = etree.fromstring(question_bank("\x01", [[AWKWARD], [AWKWARD]]))
    ((_, choices),) = gaps_of(question)
    assert question.findtext("questiontext/text").count("{") == 1
    assert unescape(choices[0][0]) == r"=a}b #~\*"
