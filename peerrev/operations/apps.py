from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate, pre_migrate


class OperationsConfig(AppConfig):
    name = "peerrev.operations"

    def ready(self) -> None:
        import peerrev.celery  # noqa: F401 (so that every `shared_task` belongs to it)
        from peerrev.operations import database_triggers

        # Sent once for each app that has models; any one of them will do.
        market = apps.get_app_config("market")
        pre_migrate.connect(database_triggers.drop_before_migrating, sender=market)
        post_migrate.connect(database_triggers.install, sender=market)
