from django.apps import AppConfig


class PersonalDataConfig(AppConfig):
    name = "peerrev.personal_data"

    def ready(self) -> None:
        from allauth.account.signals import password_reset

        from peerrev.personal_data.credentials import revoke_after_reset

        password_reset.connect(revoke_after_reset)
