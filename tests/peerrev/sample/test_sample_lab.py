from lxml import html

from peerrev.labs.agenda import agenda_of, archive_of
from peerrev.labs.cards.league import league_of
from peerrev.labs.cards.picks import LabPicks
from peerrev.labs.models import Lab
from peerrev.sample import edition


def test_a_newcomer_finds_and_joins_a_lively_lab_even_in_a_sample_from_before_labs(
    settings, owner, owner_client
):
    assert "sample" not in owner_client.get("/labs/").text.lower()
    settings.SAMPLE = True
    edition.build_if_missing()
    Lab.objects.get().delete()
    for _ in range(2):
        edition.build_if_missing()
    lab = Lab.objects.get()
    assert ([each.vote_count for each in agenda_of(lab)], len(archive_of(lab))) == ([4, 3, 2, 2, 1], 2)
    assert LabPicks(lab).top() and [bool(row.rank) for row in league_of(lab).rows] == [True] * 5

    [link] = html.fromstring(owner_client.get("/labs/").text).xpath("//a[.='Join the sample lab']/@href")
    [form] = html.fromstring(owner_client.get(link, follow=True).text).xpath("//main//form")
    page = owner_client.post("/labs/join/", dict(form.form_values()), follow=True)
    assert "Guessing Ahead Across a Slow Link" in page.text
    assert "Join the sample lab" not in owner_client.get("/labs/").text
