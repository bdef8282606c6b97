import pytest

from papers.reading import watches
from tests.support.reading_pages import Page, add, watch


def watched(user):
    return [each.value for each in watches.watches_of(user)]


def test_a_new_account_picks_its_categories_in_one_step(owner, owner_client):
    add("First")
    assert "What do you read?" in Page(owner_client).text
    assert "Tick at least one" in owner_client.post("/reading/categories/").text
    assert owner_client.post("/reading/categories/", {"subject": ["cs.DC", "hep-th"]})["Location"] == "/"
    assert Page(owner_client).unread == ["First"]


def test_picking_again_keeps_what_stays_ticked_and_all_searches(owner, owner_client):
    watch(owner, "math+cs.OS+cs.DC")
    watches.watch_search(user=owner, query="zebra")
    ticked = Page(owner_client, "/reading/categories/").tree.xpath(
        "//input[@name='subject'][@checked]/@value"
    )
    assert sorted(ticked) == ["cs.DC", "cs.OS", "math"]
    owner_client.post("/reading/categories/", {"subject": ["cs.AI", "cs.DC", "math"]})
    assert watched(owner) == ["math", "cs.DC", "zebra", "cs.AI"]


def test_watches_can_be_added_moved_and_removed(owner, owner_client):
    watch(owner, "cs.DC")
    owner_client.post("/reading/", {"form": "author", "name": "Ann Example"})
    owner_client.post("/reading/", {"form": "search", "query": "zebra"})
    first, _, last = watches.watches_of(owner)
    owner_client.post("/reading/", {"up": last.id})
    owner_client.post("/reading/", {"unwatch": first.id})
    assert watched(owner) == ["zebra", 'author:"Ann Example"']


def test_nobody_removes_anothers_watch(other, owner_client, client):
    watch(other, "cs.DC")
    for stranger in (owner_client, client):
        stranger.post("/reading/", {"unwatch": watches.watches_of(other)[0].id})
    assert watched(other) == ["cs.DC"]


def test_mutes_are_read_from_lines_or_commas(owner, owner_client):
    typed = 'llm, LLM; black  hole\r\n\r\n author:"Example, Ann" '
    owner_client.post("/reading/", {"form": "filters", "mutes": typed, "replacements": "on"})
    filters = watches.filters_of(owner)
    assert filters.mutes == ["LLM", '"black hole"', 'author:"Example, Ann"']
    assert (filters.cross_lists, filters.replacements) == (False, True)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (",".join(f"w{n}" for n in range(51)), "You can mute 50"),
        ("fine, cat:no.pe", "no.pe"),
        ("-llm", "minus"),
    ],
    ids=["too many", "unknown category", "only an exclusion"],
)
def test_refused_mutes_say_why_and_stay_in_the_field(owner, owner_client, typed, reason):
    answer = owner_client.post("/reading/", {"form": "filters", "mutes": typed}).text
    assert typed in answer
    assert reason in answer.split('class="refusal"')[1]
    assert watches.filters_of(owner).mutes == []


def test_a_visitor_combines_categories_into_an_address(db, client):
    answer = client.get("/combine/", {"subject": ["cs.DC", "CS.os"], "read": "1"})
    assert answer["Location"] == "/papers/cs.DC+cs.OS/"
    assert "Tick at least one" in client.get("/combine/?read=1").text
    assert "no category" in client.get("/combine/?read=1&subject=%00").text


def test_the_front_page_shows_papers_and_a_word_from_the_cache(agent, client, django_assert_num_queries):
    page = Page(client)
    assert len(page.titles) == 3
    assert "“black hole” was in 1 of the 10 new papers" in page.text
    with django_assert_num_queries(1):  # the edition's stamp
        assert not client.get("/").cookies


def test_an_empty_site_says_how_to_get_papers(owner, owner_client, client):
    watch(owner, "cs.DC")
    for reader in (client, owner_client):
        assert "import_papers" in Page(reader).text
