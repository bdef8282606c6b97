from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate, pre_migrate


class DeskConfig(AppConfig):
    name = "peerrev.desk"

    def ready(self) -> None:
        from peerrev.desk import database_triggers, moderators

        # Sent once for each app that has models; any one of them will do.
        market = apps.get_app_config("market")
        pre_migrate.connect(database_triggers.drop_before_migrating, sender=market)
        post_migrate.connect(database_triggers.install, sender=market)
        post_migrate.connect(moderators.update_permissions, sender=market)
