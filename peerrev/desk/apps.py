from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate, pre_migrate


class DeskConfig(AppConfig):
    name = "peerrev.desk"

    def ready(self) -> None:
        from allauth.account.signals import password_reset

        from peerrev.desk import database_triggers
        from peerrev.desk.personal_data.credentials import revoke_after_reset

        password_reset.connect(revoke_after_reset)

        # Sent once for each app that has models; any one of them will do.
        market = apps.get_app_config("market")
        pre_migrate.connect(database_triggers.drop_before_migrating, sender=market)
        post_migrate.connect(database_triggers.install, sender=market)
