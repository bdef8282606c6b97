from peerrev.core.triggers import Trigger, append_only

_RECORDS = ("market_transfer", "market_trade", "market_phrasecount")
_TERMS = ("id", "player_id", "phrase_id", "side", "stake", "line", "made_after_id")


def triggers(vendor: str) -> list[Trigger]:
    return [*(trigger for table in _RECORDS for trigger in append_only(table, vendor)), _ends_once(vendor)]


def _ends_once(vendor: str) -> Trigger:
    """A call keeps its terms, and its state once it has ended. Its transfers keep it from deletion."""
    name = "market_call_ends_once"
    changes = " OR ".join(["OLD.state <> 'open'", *(f"OLD.{term} <> NEW.{term}" for term in _TERMS)])
    refusal = (
        "EXECUTE FUNCTION refuse_change()"  # which `append_only` has made
        if vendor == "postgresql"
        else "BEGIN SELECT RAISE(ABORT, 'market_call is append-only'); END"
    )
    create = f"CREATE TRIGGER {name} BEFORE UPDATE ON market_call FOR EACH ROW WHEN ({changes}) {refusal}"
    return Trigger(name, "market_call", (create,))
