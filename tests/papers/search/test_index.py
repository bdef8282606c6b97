"""The index follows the papers, however they are written."""

import pytest
from django.db import connection

from papers.imports.retypesetting import retypeset_batch
from papers.imports.storing import store_records
from papers.models import Paper
from papers.search import papers_matching
from papers.search.documents import LAST_POSITION, MOST_REPEATS
from peerrev.operations import database_triggers
from tests.support.factories import record

pytestmark = pytest.mark.django_db


def matches(*texts):
    return [papers_matching(text).count() for text in texts]


def entries():
    with connection.cursor() as cursor:
        where = "WHERE search_index MATCH '\"#\"'" if connection.vendor == "sqlite" else ""
        cursor.execute(f"SELECT count(*) FROM search_index {where}")
        return cursor.fetchone()[0]


def test_a_new_version_replaces_the_words_and_categories_of_the_old():
    store_records([record("2503.00001", title="Tea")])
    store_records([record("2503.00001", title="Coffee", version=2, categories=["math.AG"])])
    assert matches("tea", "cat:cs.DC", "coffee", "cat:math.AG") == [0, 0, 1, 1]


def test_retypesetting_indexes_again():
    store_records([record(title="Tea")])
    Paper.objects.update(title="Coffee", typesetter_version=0)
    retypeset_batch()
    assert matches("tea", "coffee") == [0, 1]


def test_a_deleted_paper_leaves_the_index_and_a_copied_row_enters_it():
    store_records([record(title="Tea")])
    row = Paper.objects.values().get()
    Paper.objects.all().delete()
    assert entries() == 0
    Paper.objects.bulk_create([Paper(**row)])
    assert matches("tea") == [1]


def test_what_changed_while_the_triggers_were_off_is_made_good(committing_db):
    store_records([record("2503.00001", title="Tea"), record("2503.00002", title="Milk")])
    database_triggers.drop()
    store_records([record("2503.00001", title="Coffee", version=2), record(title="Cocoa")])
    Paper.objects.filter(title="Milk").delete()
    database_triggers.install()
    assert matches("tea", "coffee", "cocoa") == [0, 1, 1]
    assert entries() == 2


def test_the_last_of_ten_thousand_authors_is_found():
    names = [f"Ann B. Name{n}x" for n in range(9_999)]
    assert len(names) * 3 > LAST_POSITION
    store_records([record(authors=(*names, "Zed Last"))])
    assert matches('author:"Last, Z."', 'author:"Zed Last"', "author:last", "cat:cs.DC") == [1, 1, 1, 1]


def test_both_databases_forget_the_same_repeats():
    store_records([record(abstract="first " + "tea " * (MOST_REPEATS + 20) + "last")])
    assert matches('"first tea"', "tea last", '"tea last"') == [1, 1, 0]


def test_a_subscript_is_found_however_it_is_typed():
    store_records([record(abstract="The $H_0$ tension.")])
    assert [papers_matching(text).count() for text in ("H0", "H_0", "$H_0$")] == [1, 1, 1]
