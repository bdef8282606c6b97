from django.apps import AppConfig


class LabsConfig(AppConfig):
    name = "peerrev.labs"

    def ready(self) -> None:
        from peerrev.labs import arrivals  # noqa: F401  (it listens to signing up and in)
