"""Import paths that a release had, and where their modules are now. Released migrations use some."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# A package's line covers the modules in it. None is a package that has been dissolved.
MOVED: dict[str, str | None] = {
    "accounts.barring": "accounts.restrictions",
    "accounts.redirects": "peerrev.core.redirects",
    "accounts.refusals": "peerrev.core.refusals",
    "accounts.selecting": "peerrev.core.sql",
    "accounts.sessions": "django.contrib.sessions.backends.db",
    "accounts.sql_triggers": "peerrev.core.triggers",
    "market.audit": "market.books.audit",
    "market.corrections": "market.players.corrections",
    "market.counting": "market.settlements.counting",
    "market.delisting": "market.trades.delisting",
    "market.earnings": "market.players.earnings",
    "market.example": "market.views.example",
    "market.filling": "market.trades.filling",
    "market.forms": "market.trades.forms",
    "market.history": "market.words.history",
    "market.ledger": "market.books.ledger",
    "market.locks": "market.books.locks",
    "market.lookup": "market.views.lookup",
    "market.movers": "market.words.movers",
    "market.orders": "market.trades.orders",
    "market.overview": "market.words.overview",
    "market.paid_papers": "market.players.paid_papers",
    "market.payouts": "market.settlements.payouts",
    "market.portfolios": "market.players.portfolios",
    "market.privacy": "market.players.privacy",
    "market.rankings": "market.players.rankings",
    "market.settlement": "market.settlements.settling",
    "market.statement": "market.players.statement",
    "market.submitting": "market.trades.submitting",
    "market.tickets": "market.trades.tickets",
    "market.trading": "market.trades.trading",
    "market.visits": "market.players.visits",
    "market.vocabulary": "market.words.vocabulary",
    "market.word_usage": "market.words.usage",
    "market.worths": "market.players.worths",
    "papers.batches": "papers.imports.batches",
    "papers.bylines": "papers.display.bylines",
    "papers.cards": "papers.display.cards",
    "papers.compressing": "peerrev.core.compression",
    "papers.day_names": "papers.display.day_names",
    "papers.dois": "papers.display.dois",
    "papers.importing": "papers.imports.files",
    "papers.inserting": "peerrev.core.bulk_insert",
    "papers.paper_details": "papers.display.paper_details",
    "papers.per_request": "peerrev.core.per_request",
    "papers.retypesetting": "papers.imports.retypesetting",
    "papers.spreadsheets": "peerrev.core.spreadsheets",
    "papers.storing": "papers.imports.storing",
    "papers.typeset_fields": "papers.imports.typeset_fields",
    "papers.typesetting_ahead": "papers.imports.typesetting_ahead",
    "peerrev.desk": None,
    "peerrev.desk.admin": "peerrev.moderation.admin",
    "peerrev.desk.apps": "peerrev.operations.apps",
    "peerrev.desk.auditing": "peerrev.operations.auditing",
    "peerrev.desk.backups": "peerrev.operations.backups.files",
    "peerrev.desk.command": "peerrev.operations.command",
    "peerrev.desk.database": "peerrev.operations.database",
    "peerrev.desk.database_triggers": "peerrev.operations.database_triggers",
    "peerrev.desk.digest": "peerrev.digest",
    "peerrev.desk.feeds": "peerrev.feeds",
    "peerrev.desk.home": "peerrev.home",
    "peerrev.desk.import_settling": "peerrev.operations.import_settling",
    "peerrev.desk.jobs": "peerrev.operations.jobs",
    "peerrev.desk.management": "peerrev.operations.management",
    "peerrev.desk.migrations": "peerrev.moderation.migrations",
    "peerrev.desk.models": "peerrev.moderation.models",
    "peerrev.desk.moderation": "peerrev.moderation.actions",
    "peerrev.desk.moderators": "peerrev.moderation.moderators",
    "peerrev.desk.paired_trades": "peerrev.moderation.paired_trades",
    "peerrev.desk.personal_data": "peerrev.personal_data",
    "peerrev.desk.pulse": "peerrev.operations.heartbeat",
    "peerrev.desk.reports": "peerrev.moderation.reports",
    "peerrev.desk.restoring": "peerrev.operations.backups.restoring",
    "peerrev.desk.scheduler": "peerrev.operations.scheduler",
    "peerrev.desk.tasks": "peerrev.operations.tasks",
    "peerrev.desk.templatetags": None,
    "peerrev.desk.templatetags.desk": "peerrev.moderation.templatetags.desk",
    "peerrev.desk.templatetags.sample": "peerrev.sample.templatetags.sample",
    "peerrev.desk.wording": "peerrev.operations.wording",
    "peerrev.environment": "peerrev.core.environment",
    "peerrev.errors": "peerrev.web.errors",
    "peerrev.health": "peerrev.operations.health",
    "peerrev.logs": "peerrev.core.logs",
    "peerrev.middleware": "peerrev.web.middleware",
    "peerrev.outages": "peerrev.core.outages",
    "peerrev.postgresql": "peerrev.core.postgresql",
    "peerrev.redis_cache": "peerrev.core.redis_cache",
    "peerrev.secret_key": "peerrev.core.secret_key",
    "peerrev.server": "peerrev.operations.server",
    "peerrev.static_files": "peerrev.web.static_files",
}


class _MovedModules(MetaPathFinder, Loader):
    """Gives the very module that the new path gives, so that no model or task is defined twice."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        old = fullname
        while old and old not in MOVED:
            old = old.rpartition(".")[0]
        if not old:
            return None
        if new := MOVED[old]:
            return ModuleSpec(fullname, self, loader_state=import_module(new + fullname.removeprefix(old)))
        return ModuleSpec(fullname, self, is_package=True) if old == fullname else None

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and module.__spec__.loader_state:
            sys.modules[module.__name__] = module.__spec__.loader_state


sys.meta_path.insert(0, _MovedModules())
