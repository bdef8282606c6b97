from market.books import audit
from peerrev.operations import database, database_triggers


def audit_findings() -> list[str]:
    """Everything wrong with the books or with the database's guards on them."""
    with database.snapshot():
        unguarded = [
            f"The trigger {trigger.name} is missing from {trigger.table}; `peerrev migrate` installs it"
            for trigger in database_triggers.missing()
        ]
        return [*unguarded, *audit.differences()]
