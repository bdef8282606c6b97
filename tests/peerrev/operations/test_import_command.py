import gzip
import signal
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from market.models import Settlement, Word
from papers.edition import current_edition
from papers.models import Edition, Paper
from tests.support import builders, factories
from tests.support.builders import DAY, json_line, json_lines, numbered, rss
from tests.support.processes import peerrev

pytestmark = pytest.mark.django_db


@pytest.fixture
def run(tmp_path, capsys):
    def run(*contents, options=()):
        paths = [tmp_path / f"file{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        call_command("import_papers", *options, *paths)
        return capsys.readouterr().out

    return run


def test_our_listings_are_stored_and_settled_gzipped_or_not(run):
    papers = numbered(5, abstract="A quantum agent.")
    printed = run(json_lines(papers[:3]), gzip.compress(json_lines(papers[3:], DAY + timedelta(days=1))))
    assert "5 added" in printed
    assert "Settled 2 listings" in printed
    assert Word.objects.count() == 235
    assert Word.objects.get(slug="quantum").price == 1000 * 10**9


def test_importing_twice_changes_nothing(run):
    run(json_lines(numbered(3)))
    version = current_edition().cache_version
    assert "0 added, 0 updated, 3 already here" in run(json_lines(numbered(3)))
    assert (current_edition().cache_version, Settlement.objects.count()) == (version, 1)


def test_a_feed_settles_only_when_called_complete(run):
    assert "add --complete" in run(rss(numbered(2)))
    assert (Paper.objects.count(), Settlement.objects.count()) == (2, 0)
    run(rss(numbered(2)), options=["--complete"])
    assert Settlement.objects.get().new_papers == 2


def test_estimated_days_never_settle(run):
    assert "estimated" in run(builders.snapshot(numbered(2)), options=["--complete"])
    assert (Paper.objects.count(), Settlement.objects.count()) == (2, 0)


def test_on_a_live_site_an_import_only_adds_papers(run):
    Edition.objects.update_or_create(pk=1, defaults={"live_since": timezone.now()})
    assert "follows arXiv" in run(json_lines(numbered(2)))
    assert (Paper.objects.count(), Settlement.objects.count()) == (2, 0)


def test_one_cut_off_file_stops_the_whole_run_from_settling(run, capsys):
    whole, cut = json_lines(numbered(2)), json_lines(numbered(3, month="2512"))[:-40]
    with pytest.raises(CommandError, match="nothing was settled"):
        run(whole, cut)
    assert "cut off" in capsys.readouterr().err
    assert (Paper.objects.count(), Settlement.objects.count()) == (4, 0)


@pytest.mark.parametrize("flaw", [b'{"id": "2512.09999"}\n', b'{"id": "25'], ids=["bad record", "cut off"])
def test_once_trading_has_begun_a_day_left_unsettled_is_not_passed_by_in_silence(run, owner, flaw):
    second, third = DAY + timedelta(days=1), DAY + timedelta(days=4)
    papers = numbered(6, abstract="A quantum agent.")
    run(json_lines(papers[:2]))
    factories.buy(owner, "quantum", 1)
    with pytest.raises(CommandError, match=f"a later day first would pass by the listing of {second}"):
        run(json_lines(papers[2:4], second) + flaw)
    printed = run(json_lines(papers[4:], third))
    assert f"Settled the listing of {third}" in printed
    assert f"never move prices or pay: {second}." in printed
    factories.buy(owner, "quantum", 1)


def test_a_date_later_than_tomorrow_is_refused(run, capsys):
    with pytest.raises(CommandError):
        run(json_line(day=timezone.localdate() + timedelta(days=2)))
    assert "later than tomorrow" in capsys.readouterr().err
    assert not Paper.objects.exists()


def test_a_missing_file_is_named_before_anything_is_imported(tmp_path):
    (tmp_path / "there").write_bytes(json_line())
    with pytest.raises(CommandError, match="gone does not exist"):
        call_command("import_papers", tmp_path / "there", tmp_path / "gone")
    assert not Paper.objects.exists()


def test_the_command_prepares_a_new_database_and_reads_standard_input(tmp_path):
    done = peerrev(tmp_path / "new", "import_papers", "-", input=json_lines(numbered(2)).decode())
    assert (done.returncode, done.stderr) == (0, "")
    assert f"Settled the listing of {DAY}" in done.stdout


def test_ctrl_c_says_how_to_go_on(run, monkeypatch):
    with monkeypatch.context() as pressed, pytest.raises(CommandError, match="same command again") as stop:
        pressed.setattr(
            "market.settlements.settling.count_listings",
            lambda: signal.default_int_handler(signal.SIGINT, None),
        )
        run(json_lines(numbered(3)))
    assert stop.value.returncode == 130
    assert "Settled the listing" in run(json_lines(numbered(3)))


@pytest.mark.parametrize("together", [False, True])
def test_a_stale_feed_is_named_and_its_day_waits_for_the_true_one(run, capsys, together):
    friday, (old, *new) = DAY + timedelta(days=1), numbered(3)
    thursday, stale, fresh = rss([old]), rss([old], day=friday), rss(new[:1], day=friday)
    if not together:
        run(thursday, options=["--complete"])
    with pytest.raises(CommandError, match="nothing was settled"):
        run(stale, fresh, *[thursday] * together, options=["--complete"])
    assert "file0: the feed is stale" in capsys.readouterr().err
    assert not Settlement.objects.filter(day=friday).exists()
    run(rss(new[1:], day=friday), fresh, options=["--complete"])
    assert Settlement.objects.get(day=friday).new_papers == 2


def test_an_empty_feed_that_another_contradicts_settles_nothing(run, capsys):
    with pytest.raises(CommandError, match="nothing was settled"):
        run(rss([], "cs.OS"), rss(numbered(2, categories=("cs.DC", "cs.OS"))), options=["--complete"])
    assert "file0: the feed is stale: it is empty" in capsys.readouterr().err


def test_a_feed_that_still_has_yesterdays_date_leaves_today_incomplete(run, capsys):
    first, second = numbered(2)
    with pytest.raises(CommandError, match="nothing was settled"):
        run(rss([first], "cs.OS"), rss([second], day=DAY + timedelta(days=1)), options=["--complete"])
    assert "has no feed of its category" in capsys.readouterr().err
