from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "peerrev.moderation"
    label = "desk"  # in table names, backups and the desk's addresses
