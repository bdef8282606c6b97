import os

from django.core.wsgi import get_wsgi_application

from peerrev.web.chunked import with_lengths

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "peerrev.settings")
application = with_lengths(get_wsgi_application())
