from papers.library.importing import running
from papers.library.importing.batches import Overtaken
from papers.library.models import Import, OwnEntry


def test_an_import_that_background_work_overtakes_still_answers_with_its_result(owner, monkeypatch):
    def overtaken(work):
        def elsewhere(source, report):
            work(Import.objects.get(pk=source.pk), report=report)
            raise Overtaken

        return elsewhere

    for name in ("check_rows", "add_rows"):
        monkeypatch.setattr(running, name, overtaken(getattr(running, name)))
    source = running.import_text(
        user=owner, text="@article{a, title={Kettles that whistle}, author={A. One}}"
    )
    assert (source.state, OwnEntry.objects.count()) == (Import.State.DONE, 1)
