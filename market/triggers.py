from peerrev.core.triggers import Trigger, append_only


def triggers(vendor: str) -> list[Trigger]:
    return [*append_only("market_transfer", vendor), *append_only("market_trade", vendor)]
