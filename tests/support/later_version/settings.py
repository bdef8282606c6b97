from peerrev.settings import *  # noqa: F403
from peerrev.settings import INSTALLED_APPS

INSTALLED_APPS += ["tests.support.later_version"]
