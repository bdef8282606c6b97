from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from peerrev.labs.sharing.bulletins import Bulletin, Line, Link, as_markdown, defused

LINK = Link("2601.00001", "https://example.org/")


@given(st.text("\\`*_~|[]()<>#$&;!@:-+=. \nab1", min_size=1).filter(str.strip))
@example("[x](https://bad.example) <img src=x> ![y](z) &amp; \\")
def test_markdown_reads_back_as_the_text_that_went_in(text):
    markdown = as_markdown(Bulletin(text, [Line(text, text, LINK)], LINK))
    blocks = MarkdownIt().enable(["strikethrough", "table"]).parse(markdown)
    heading, item, _ = (block.children for block in blocks if block.type == "inline")
    plain = " ".join(text.split())
    assert "".join(token.content for token in heading).replace("\u200b", "") == plain
    read = "".join(token.content for token in item).replace("\u200b", "")
    assert read == f"{plain} · {LINK.label} · {plain}"
    marks = [token.type for token in item if token.type != "text"]
    assert marks == ["strong_open", "strong_close", "link_open", "link_close"]


def test_ordinary_text_is_left_as_it_is():
    text = "Tori: a 3.5σ hint from H.E.S.S. at 14:00, e.g. for n < 3"
    assert defused(text) == text
