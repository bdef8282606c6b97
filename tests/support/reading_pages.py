"""Reading Your papers as a browser would, and pressing its buttons."""

from lxml import html

from papers.imports.storing import store_records
from papers.reading import watches
from papers.scopes import parse_scope
from tests.support.factories import MONDAY, record


def add(title, day=MONDAY, categories="cs.DC", **fields):
    paper = record(title=title, day=day, categories=categories.split(), **fields)
    store_records([paper])
    return paper


def watch(user, codes):
    watches.watch_subjects(user=user, subjects=parse_scope(codes).subjects)


def set_filters(user, *mutes, cross_lists=True, replacements=False):
    watches.set_filters(user=user, cross_lists=cross_lists, replacements=replacements, mutes=mutes)


def _text(element):
    return " ".join(element.text_content().split())


class Page:
    def __init__(self, client, url="/"):
        response = client.get(url)
        assert response.status_code == 200
        self.client, self.url, self.tree = client, url, html.fromstring(response.text)
        self.tree.make_links_absolute(f"http://testserver{url}")
        self.text = _text(self.tree.find(".//main"))

    def texts(self, path):
        return [_text(element) for element in self.tree.xpath(path)]

    @property
    def titles(self):
        return self.texts("//article/h3")

    @property
    def unread(self):
        return self.texts("//*[@data-unread]/article/h3")

    @property
    def outline(self):
        """Watches' names, titles, and "---" for the line where the reader stopped."""
        parts = self.tree.xpath("//*[@id='sections']//*[self::h3 or @id='stopped-here']")
        return [_text(part) if part.tag == "h3" else "---" for part in parts]

    def press(self, label):
        [button] = [
            button
            for button in self.tree.xpath("//button[@form='mark']")
            if button.get("aria-label", _text(button)).startswith(label)
        ]
        form = self.tree.get_element_by_id("mark")
        values = dict(form.form_values()) | {button.get("name"): button.get("value")}
        return Page(self.client, self.client.post(form.action, values)["Location"])

    def follow(self, path):
        [url, *_] = self.tree.xpath(f"{path}/@href")
        return Page(self.client, url.removeprefix("http://testserver"))
