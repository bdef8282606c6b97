from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from peerrev.labs import comments, limits
from peerrev.labs.comment_text import as_html
from tests.support.labs import add_member, found_lab, refused, suggested


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("one\ntwo\n\n\n\n\nthree", "one<br/>two<br/><br/>three"),
        (r"run --fast ~/x {a} C:\new", r"run --fast ~/x {a} C:\new"),
        ("from $5 to $10", "from $5 to $10"),
        ("<i>&amp;", "&lt;i&gt;&amp;amp;"),
        (r"\url{javascript:alert(1)}", "javascript:alert(1)"),
        (
            "(https://a.example/b)",
            '(<a href="https://a.example/b" rel="nofollow noreferrer">https://a.example/b</a>)',
        ),
    ],
)
def test_prose_stays_as_typed(typed, shown):
    assert as_html(typed) == shown


def test_a_displayed_formula_may_span_lines():
    html = as_html("So $x^2$ gives\n$$\n\\frac{a}{b}\n$$\nat once")
    assert (html.count("<math"), html.count("<mfrac>")) == (2, 1)
    assert "<br/>" not in html  # it stands on a line of its own already


PIECES = [
    "$",
    "$$",
    "\n",
    "{",
    "}",
    "x",
    " ",
    '"',
    "<script>",
    '" onclick="',
    "https://a.example/",
    "javascript:",
]
COMMANDS = [r"\url", r"\href", r"\text", r"\verb|", "|", r"\[", r"\]"]


@given(st.lists(st.sampled_from(PIECES + COMMANDS), max_size=14).map("".join))
def test_no_comment_becomes_script(typed):
    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag != "script"
            assert "onclick" not in dict(attributes)
            assert dict(attributes).get("href", "https://").startswith("https://")

    Reader().feed(as_html(typed))


@pytest.mark.django_db
def test_a_member_deletes_her_own_comments_and_an_owner_any():
    owner = found_lab()
    mia, item = add_member(owner, "mia"), suggested(owner, comment="First")
    hers = [comments.add_comment(member=mia, suggestion_id=item.pk, text=text) for text in ("A", "B")]
    first = comments.comments_on(item).first()
    assert refused(comments.delete_comment, member=mia, comment_id=first.pk) == "owners_only"
    assert (
        refused(comments.delete_comment, member=found_lab(name="Other"), comment_id=first.pk) == "not_found"
    )
    comments.delete_comment(member=mia, comment_id=hers[0].pk)
    comments.delete_comment(member=owner, comment_id=hers[1].pk)
    assert list(comments.comments_on(item)) == [first]


@pytest.mark.django_db
def test_comments_are_limited_in_size_and_rate(settings):
    owner = found_lab()
    which = {"member": owner, "suggestion_id": suggested(owner).pk}
    for text in (" \n", "\0", "x" * 4001):
        assert refused(comments.add_comment, **which, text=text) == "invalid_comment"
    assert len(comments.add_comment(**which, text="x\r\n" * 2000).text) == 3999
    settings.RATE_LIMIT_SCALE = 0.5 / limits.COMMENTING.count
    assert refused(comments.add_comment, **which, text="More") == "throttled"
