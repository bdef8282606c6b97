"""Reading pages as a person would."""

import lxml.html


def words(element):
    return " ".join(element.text_content().split())


def texts(response, path):
    assert response.status_code == 200
    return [words(element) for element in lxml.html.fromstring(response.text).xpath(path)]


def main(response):
    return texts(response, "//main")[0]


def table(response, path="//table"):
    """The cells of the first such table, row by row."""
    assert response.status_code == 200
    found = lxml.html.fromstring(response.text).xpath(path)
    return [[words(cell) for cell in row] for row in found[0].xpath("tbody/tr")] if found else []


def form_fields(response, path):
    """What the first such form would send as it is shown."""
    return dict(lxml.html.fromstring(response.text).xpath(path)[0].form_values())
