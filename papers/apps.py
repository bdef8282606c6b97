from django.apps import AppConfig

from papers import converters


class PapersConfig(AppConfig):
    name = "papers"

    def ready(self) -> None:
        converters.register()
