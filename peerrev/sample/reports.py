from accounts.models import User
from market.vocabulary import find_word
from peerrev.desk.models import Report
from peerrev.desk.reports.filing import file_report


def add_report() -> Report:
    """One for the sample's moderator. The word has a holder, so delisting it shows a payout."""
    return file_report(
        reporter=User.objects.get(username="sample-physicist"),
        target=find_word("memory"),
        ground=Report.Ground.MISCOUNTED,
        text="It pays for computer memory and for memory in the brain alike. Is that meant to be one word?",
    )
