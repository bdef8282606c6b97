from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_save


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts.checks import check_sender
        from accounts.emails import end_pending_on_new_password

        checks.register(check_sender)
        post_save.connect(end_pending_on_new_password, self.get_model("User"))
