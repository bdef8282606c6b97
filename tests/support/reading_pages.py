"""Reading Your papers as a browser would, and pressing its buttons."""

from lxml import html

from papers.imports.storing import store_records
from papers.models import Paper
from papers.picks.results import Because, Pick, Ranking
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

    @property
    def picks(self):
        return self.texts("//*[@data-unread][contains(@class, 'picks')]/article/h3")

    def press(self, label, on=None):
        """The one button whose name starts so; with `on`, in the card of that title."""
        buttons = self.tree.xpath(
            "//article[h3=$on]//button" if on else "//button[@form='mark']", on=on or ""
        )
        [button] = [each for each in buttons if each.get("aria-label", _text(each)).startswith(label)]
        return self._submit(button)

    def switch(self, label):
        return self._submit(self.tree.xpath("//button[@form='layout'][normalize-space()=$it]", it=label)[0])

    def _submit(self, button):
        form = self.tree.get_element_by_id(button.get("form"))
        values = dict(form.form_values()) | {button.get("name", "pressed"): button.get("value", "")}
        answer = self.client.post(button.get("formaction", form.action), values)
        return Page(self.client, answer["Location"].partition("#")[0])

    def follow(self, path):
        [url, *_] = self.tree.xpath(f"{path}/@href")
        return Page(self.client, url.removeprefix("http://testserver"))


class Taste:
    """Stands in for the ranking, so that a test can say outright what comes first."""

    def __init__(self, monkeypatch):
        self.best, self.good = [], None  # titles, and how many of them are good enough to pick
        monkeypatch.setattr("peerrev.home.picks.rankings_for", self._rankings_for)

    def prefers(self, *titles, good=None):
        self.best, self.good = titles, good

    def _rankings_for(self, user, days):
        return {day: self._ranking(day) for day in days if self.best}

    def _ranking(self, day):
        keys = dict(Paper.objects.visible().filter(day=day).values_list("title", "id"))
        because = Because(1, "Zoo <keeping>", "Her <own> paper", "", ("stripes", "hooves"))
        picks = [Pick(keys[title], because) for title in self.best[: self.good] if title in keys]
        return Ranking(day, [keys[title] for title in self.best if title in keys], picks)
