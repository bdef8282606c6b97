from peerrev.core.triggers import Trigger, append_only


def triggers(vendor: str) -> list[Trigger]:
    return append_only("accounts_moderationentry", vendor)
