from datetime import UTC, datetime

import pytest
from lxml import html

from papers.hiding import set_hidden
from papers.imports.storing import store_records
from papers.models import Paper
from papers.records import Version
from tests.support.factories import record

pytestmark = pytest.mark.django_db

ID = "2503.00001"


def read(client, path=f"/paper/{ID}/", status=200):
    response = client.get(path, follow=True)
    assert response.status_code == status
    return html.fromstring(response.content.decode())


def tags(page, name):
    return page.xpath("/html/head/meta[@name=$name or @property=$name]/@content", name=name)


def links(page):
    return page.xpath("//main//a/@href")


SPELLINGS = {
    ID: [
        ID, f"{ID}v2", f"arXiv:{ID}", f"ARXIV: {ID}V1", f"{ID}.pdf", f"arXiv:{ID} [cs.DC]",
        f"https://arxiv.org/abs/{ID}v3", f"https:/www.arxiv.org/pdf/{ID}.pdf", f"10.48550/arXiv.{ID}",
        f"https://www.alphaxiv.org/abs/{ID}", f"http://localhost:8000/paper/{ID}", f"(arXiv:{ID}).",
    ],
    "math/0611800": ["math/0611800", "math.CA/0611800v2", "http://arxiv.org/abs/math/0611800"],
    "solv-int/9901001": ["solv-int/9901001v1", "arXiv:solv-int/9901001"],
}  # fmt: skip


@pytest.mark.parametrize("slash", ["", "/"])
def test_every_spelling_of_an_id_leads_to_one_address(client, slash):
    store_records([record(arxiv_id) for arxiv_id in SPELLINGS])
    for arxiv_id, spellings in SPELLINGS.items():
        for path in [f"/abs/{arxiv_id}", *(f"/paper/{spelling}" for spelling in spellings)]:
            response = client.get(path + slash, follow=True)
            assert (response.status_code, response.request["PATH_INFO"]) == (200, f"/paper/{arxiv_id}/"), path


def test_the_page_gives_versions_comments_dois_and_the_journal(client):
    versions = tuple(Version(n, datetime(2025, n, 28, 1, tzinfo=UTC)) for n in (1, 2))
    details = {"comments": r"9 pages, $\alpha$ <script>", "journal_ref": "J. Tea 1 (2025)"}
    store_records([record(ID, version=2, versions=versions, doi="10.1234/a<b>#1,10.1234/c", **details)])
    page = read(client)
    facts = page.xpath("normalize-space(//dl[@class='facts'])")
    for fact in ("9 pages, α <script>", "J. Tea 1 (2025)", "v1 submitted 28 January 2025"):
        assert fact in facts
    at_arxiv = [f"abs/{ID}", f"pdf/{ID}", f"html/{ID}", f"abs/{ID}v1", f"abs/{ID}v2"]
    assert {f"https://arxiv.org/{path}" for path in at_arxiv} <= set(links(page))
    assert {"https://doi.org/10.1234/a%3Cb%3E%231", "https://doi.org/10.1234/c"} <= set(links(page))
    assert tags(page, "citation_date") == ["2025/01/28"]


def test_an_author_links_to_their_own_papers(client):
    authors = {ID: "Yang Li", "2503.00002": "Y. Li", "2503.00003": "Li Yang", "2503.00004": "Yan Li"}
    store_records([record(arxiv_id, authors=(name,)) for arxiv_id, name in authors.items()])
    (link,) = read(client).xpath("//*[@class='authors']//a/@href")
    assert read(client, link).xpath("//article/@data-paper") == ["2503.00002", ID]


def test_a_long_list_of_authors_is_folded_but_whole(client):
    store_records([record(ID, authors=tuple(f"Ann Name{n}x" for n in range(50)))])
    page = read(client)
    assert len(page.xpath("//*[@class='authors']//a")) == len(tags(page, "citation_author")) == 50
    assert page.xpath("string(//*[@class='authors']//summary)") == "35 more authors"


def test_reference_managers_and_link_previews_get_their_tags(client):
    authors = ("Piet van der Berg Jr.", "Ann B. Example", "Teapot Collaboration")
    store_records([record(ID, title=r'On $\alpha$ & "tea"', authors=authors)])
    page = read(client)
    assert tags(page, "citation_title") == tags(page, "og:title") == [page.xpath("string(//h1)")]
    assert tags(page, "citation_author") == ["van der Berg, Piet, Jr.", "Example, Ann B.", authors[2]]
    assert tags(page, "citation_date") == ["2025/03/03"]
    assert tags(page, "citation_doi") == [f"10.48550/arXiv.{ID}"]
    assert tags(page, "citation_pdf_url") == [f"https://arxiv.org/pdf/{ID}"]
    assert tags(page, "og:url") == [f"http://127.0.0.1:8000/paper/{ID}/"]


def test_a_paper_met_only_as_a_replacement_is_dated_by_its_id(client):
    store_records([record(ID, day=None, version=3)])
    assert tags(read(client), "citation_date") == ["2025/03"]


def test_a_withdrawn_paper_says_so_and_offers_no_pdf(client):
    store_records([record(ID, version=2, withdrawn=True)])
    page = read(client)
    assert "has been withdrawn" in page.text_content()
    assert f"https://arxiv.org/pdf/{ID}" not in links(page) + tags(page, "citation_pdf_url")


def test_related_papers_share_a_topic_and_are_visible(client):
    topic = "Porcelain teapots with curved spouts dribble less, as wetting of the glaze shows."
    store_records(
        [
            record(ID, title="Why teapots dribble", abstract=topic),
            record(title="Spouts that dribble", abstract="Wetting makes teapots dribble down the glaze."),
            record(title="Hidden teapots", abstract=topic),
            record(title="Schedulers", abstract="Queues with curved costs wait less, as a proof shows."),
            *(record(abstract=f"A proof with less of the rule{n}, as it shows.") for n in range(20)),
        ]
    )
    set_hidden(paper=Paper.objects.get(title="Hidden teapots"), hidden=True)
    assert read(client).xpath("//*[@class='related']//h3/a/text()") == ["Spouts that dribble"]


def test_a_missing_paper_links_to_arxiv_and_a_wrong_id_is_explained(client):
    assert "https://arxiv.org/abs/cs/9808001v2" in links(read(client, "/paper/cs/9808001v2", 404))
    assert "lacks a digit" in read(client, "/paper/2503.0001/", 404).text_content()
    assert "not an arXiv id" in read(client, "/paper/tea%00/", 404).text_content()


def test_nothing_links_to_arxiv_on_the_sample_edition(client, settings):
    store_records([record(ID, version=2, doi="10.1234/c", comments="See arXiv:2503.00002")])
    settings.SAMPLE = True
    for path in (f"/paper/{ID}/", "/paper/2503.00002/"):
        content = client.get(path).content.decode()
        assert "arxiv.org" not in content and "doi.org" not in content and "invented" in content
