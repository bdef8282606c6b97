from django.apps import AppConfig


class PicksConfig(AppConfig):
    name = "papers.picks"

    def ready(self) -> None:
        from papers.library.saving import paper_saved
        from papers.picks.ratings import take_back_less

        paper_saved.connect(take_back_less)
