import pytest

from nlpstudio.core.errors import FileError
from nlpstudio.core.text.readers import read_paths
from tests.sample_files import SAMPLES, pdf, run, word_document


def test_a_page_is_what_a_browser_shows_less_the_code(read):
    page = """<title>Tea &amp; cake</title><style>p {}</style><H1>One</H1><!-- no --><p>A <b>fi</b>ne
        day<br>out<p hidden>no<p>Two&nbsp;caf&eacute;s<script>if (a < b) no()</script><pre><code>no = 1</code></pre>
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


def test_preformatted_prose_is_kept_and_code_is_not(text_of):
    page = """<pre class="western">One\r\n  <i>fine</i> day\r\n\r\nTwo</pre><pre class="language-c">no</pre>
        <div class="highlight"><pre>no</pre></div><pre>Three</pre><p>four\n<code>five</code>"""
    assert text_of("a.html", page) == "One\nfine day\n\nTwo\n\nThree\n\nfour five"


def test_a_page_that_never_closes_its_fonts_is_read_to_the_end(text_of):
    assert text_of("a.html", "<p><font size=2>word " * 3000).split() == ["word"] * 3000


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("Great film.<br /><br />Loved it &amp; more", "Great film.\n\nLoved it & more"),
        ("<P>A <a href='x?a=1'>fi</a>ne caf&#233;<!-- no --><script>no()</script></P>", "A fine café"),
        ("&lt;b&gt; is bold", "<b> is bold"),
        ("a < b and c > d <3", None),
        ("if a <b and c> d", None),
        ("<s> an <unk> </s>", None),
        ("AT&T; at x.org?a=1&copy=2 &notice;", None),
    ],
)
def test_a_cell_loses_only_real_markup(write, cell, text):
    reading = read_paths([write("a.csv", f"text,label\n{cell},x\n")])
    assert reading.documents[0].utf8.decode() == (text or cell)
    assert any("HTML" in note for note in reading.notes) == bool(text)


@pytest.mark.parametrize("block_bytes", [3, 7, 1000])
def test_character_references_read_as_in_a_browser(text_of, monkeypatch, block_bytes):
    monkeypatch.setattr("nlpstudio.core.text.readers.source.BLOCK_BYTES", block_bytes)
    page = "<p>Ann&#146;s &#x97; &check; &rsquo; &LT;b&GT; &amp;check; &unknown; R&D &"
    assert text_of("a.html", page, encoding="utf-8") == "Ann’s — ✓ ’ <b> &check; &unknown; R&D &"
