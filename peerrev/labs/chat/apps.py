from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "peerrev.labs.chat"
    label = "lab_chat"
