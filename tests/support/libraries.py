"""Libraries with something in them."""

from pathlib import Path

from lxml import html

from papers.library.importing import import_text
from papers.library.models import ImportRow
from papers.library.tagging import issue_address

FILES = Path(__file__).parent.parent / "papers" / "library" / "files"


def exported(name):
    """An invented export, in the shape that the program of that name gives."""
    return (FILES / name).read_text(encoding="utf-8")


def bib(key, title="", **fields):
    lines = "".join(
        f"  {name} = {{{value}}},\n" for name, value in ({"title": title} | fields).items() if value
    )
    return f"@article{{{key},\n{lines}}}\n"


def skipped(source):
    rows = source.rows.filter(outcome=ImportRow.Outcome.SKIPPED).order_by("line")
    return list(rows.values_list("line", "reason"))


def import_and_tag(user, text):
    """Leaves a row that holds `text` in each of the library's newer tables, and returns what names them."""
    source = import_text(
        user=user, text=bib("own", "An own entry", abstract=text, annote=text, keywords=text)
    )
    tag = user.library_tags.get(name=text)
    issue_address(tag=tag)
    return {"import": source.pk, "entry": user.own_entries.get().pk, "tag": tag.pk, "live": tag.secret}


def form_on(client, path, having="textarea[@name='note']", index=0):
    """The address and the fields of a form, as a browser would send them."""
    return form_in(client.get(path), having, index)


def form_in(response, having="textarea[@name='note']", index=0):
    form = html.fromstring(response.content).xpath(f"//main//form[.//{having}]")[index]
    return form.get("action") or response.request["PATH_INFO"], dict(form.form_values())
