"""The baselines' views."""

from django.core.handlers.wsgi import WSGIHandler
from django.db import models, transaction
from django.http import HttpResponse
from django.urls import path

_pages = {}


class Counter(models.Model):
    value = models.BigIntegerField(default=0)

    class Meta:
        app_label = "benchmark"

    def __str__(self):
        return str(self.value)


class Count(models.Model):
    value = models.BigIntegerField()

    class Meta:
        app_label = "benchmark"

    def __str__(self):
        return str(self.value)


def page(request, name):
    """Gives back what was put there, as it was compressed."""
    if request.method == "PUT":
        _pages[name] = request.body
    return HttpResponse(_pages[name], headers={"Content-Encoding": "gzip"})


def write(request):
    with transaction.atomic():
        counter = Counter.objects.select_for_update().get(id=1)
        counter.value += 1
        counter.save()
        Count.objects.create(value=counter.value)
    return HttpResponse(status=201)


urlpatterns = [path("bare/write/", write), path("bare/page/<name>/", page)]


class BareHandler(WSGIHandler):
    def load_middleware(self, is_async=False):
        self._view_middleware = self._template_response_middleware = self._exception_middleware = []
        self._middleware_chain = self._get_response

    def get_response(self, request):
        request.urlconf = __name__
        return super().get_response(request)
