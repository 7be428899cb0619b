import pytest

from nlpstudio.core.errors import FileError
from tests.sample_files import SAMPLES, pdf, run, word_document


def test_a_page_is_what_a_browser_shows_less_the_code(read):
    page = """<title>Tea &amp; cake</title><style>p {}</style><H1>One</H1><!-- no --><p>A <b>fi</b>ne
        day<br>out<p hidden>no<p>Two&nbsp;caf&eacute;s<script>if (a < b) no()</script><pre>no = 1</pre>
        <table><tr><td>left<td>right</table>"""
    [document] = read("A.HTM", page)
    assert document.utf8.decode() == "One\n\nA fine day\nout\n\nTwo cafés\n\nleft\n\nright"
    assert document.metadata == {"title": "Tea & cake"}


@pytest.mark.parametrize(
    ("name", "start"), [("a.html", '<meta charset="koi8-r">'), ("a.xml", "<?xml version='1.0' encoding='KOI8-R'?>")]
)
def test_markup_is_read_in_the_encoding_that_it_declares(text_of, name, start):
    assert text_of(name, f"{start}<p>Привет</p>".encode("koi8-r")) == "Привет"


def test_markdown_loses_its_marks_code_and_front_matter(read, text_of):
    [document] = read("a.md", SAMPLES["a.md"])
    assert (document.utf8.decode(), document.metadata) == ("Ann’s café\n\nIt has a fine garden.", {"title": "Cafés"})
    text = "- a [b][1] ![no](x.png)\n- `c`\n\n| d | e |\n|---|---|\n\n    no\n\n[1]: page.html"
    assert text_of("a.md", text) == "a b\n\nc\n\nd\n\ne"


def test_a_tei_header_is_metadata(read):
    one = """<TEI><teiHeader><title>Tea</title><author>Ann <surname>Lee</surname></author><date when="1850">then</date>
        <p>no</p></teiHeader><text><p>A <choice> <sic>fien</sic> <corr>fine</corr> </choice><note>Aside.</note> gar
        <lb break="no"/>den<del>no</del><fw>12</fw> here.</p><lg><l>One</l><l>two</l></lg></text></TEI>"""
    first, second = read(
        "a.xml",
        f"<teiCorpus><teiHeader><title>All</title></teiHeader>{one}<TEI><s><w>a</w><w>b</w></s></TEI></teiCorpus>",
    )
    assert first.utf8.decode() == "Aside.\n\nA fine garden here.\n\nOne\ntwo"
    assert first.metadata == {"title": "Tea", "author": "Ann Lee", "date": "1850"}
    assert (second.name, second.utf8, second.metadata) == ("a.xml #2", b"a b", {})


def test_unfamiliar_elements_are_paragraphs_unless_in_running_text(text_of):
    text = "<r><x>one</x><x>two</x><y><who>Ann</who> left <where>Rome</where> today</y></r>"
    assert text_of("a.xml", text) == "one\n\ntwo\n\nAnn left Rome today"


def test_external_entities_are_not_opened(text_of, write):
    other = write("other.txt", "hidden").as_uri()
    entities = f'<!ENTITY out SYSTEM "{other}"><!ENTITY own "our">'
    assert text_of("a.xml", f"<!DOCTYPE p [{entities}]><p>&own; &out; caf&eacute;</p>") == "our café"


def test_entities_that_multiply_are_refused(read):
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    with pytest.raises(FileError, match="is not valid XML"):
        read("a.xml", f'<!DOCTYPE p [<!ENTITY e0 "{"word " * 20}">{entities}]><p>&e9;</p>')


def test_bad_xml_names_its_line(read):
    with pytest.raises(FileError, match="line 2: mismatched tag"):
        read("a.xml", "<a>\n<b></a>")


def test_a_word_document_has_its_final_text_and_its_tables(text_of):
    changed = f"{run('A ')}<w:del><w:r><w:delText>bad</w:delText></w:r></w:del><w:ins>{run('fi')}</w:ins>{run('ne')}"
    field = "<w:r><w:instrText>PAGE</w:instrText><w:tab/></w:r>"
    joined = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{changed}{field}</w:p><w:p>{run('day')}</w:p>"
    cells = "".join(f"<w:tc><w:p>{run(text)}</w:p></w:tc>" for text in ("left", "right"))
    data = word_document(f"{joined}<w:tbl><w:tr>{cells}</w:tr></w:tbl>")
    assert text_of("a.docx", data) == text_of("no ending", data) == "A fine day\n\nleft\n\nright"


def test_a_pdf_has_whole_words_and_no_page_numbers(text_of):
    assert text_of("a.pdf", pdf(["a @ne gar-", "den"])) == "a fine garden"
    assert text_of("a.pdf", pdf(["a well-known gar-", "7"], ["den path", "8"])) == "a well-known garden path"


def test_a_scan_says_that_it_has_no_text(read):
    with pytest.raises(FileError, match="may be a scan"):
        read("a.pdf", pdf([]))
