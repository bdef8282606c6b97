"""What every endpoint shares: reading its input, paging its output, and describing both."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.models import User
from accounts.rate_limits import Limit
from peerrev.api.errors import Error
from peerrev.api.permissions import HasToken

Shape = type[serializers.Serializer[Any]]
Row = TypeVar("Row", bound=Model)
Handler = TypeVar("Handler", bound=Callable[..., Any])

MOST_A_PAGE = 200


class Serializer(serializers.Serializer[Any]):
    pass


class PageQuery(Serializer):
    limit = serializers.IntegerField(default=50, min_value=1, max_value=MOST_A_PAGE)
    cursor = serializers.IntegerField(required=False, min_value=0, max_value=2**62, help_text="From `next`.")


class Endpoint(APIView):
    limits: dict[str, Limit] = {}  # by method, on top of the API's own

    def query(self, shape: Shape) -> dict[str, Any]:
        given = {name: value for name, value in self.request.query_params.items() if value != ""}
        return _validated(shape(data=given))

    def body(self, shape: Shape) -> dict[str, Any]:
        reader, given = shape(data=self.request.data), self.request.data
        # Ignoring a mistyped `limit_price` would trade without a limit.
        if isinstance(given, dict) and (unknown := sorted(given.keys() - reader.fields.keys())):
            known = ", ".join(reader.fields)
            raise serializers.ValidationError({unknown[0]: f"There is no such field. Send {known}."})
        return _validated(reader)

    def results(self, shape: Shape, items: Iterable[Any], cursor: object = None) -> Response:
        address = self.request.build_absolute_uri()
        following = None if cursor is None else replace_query_param(address, "cursor", str(cursor))
        return Response({"results": shape(list(items), many=True).data, "next": following})


class OwnEndpoint(Endpoint):
    """Reads or changes what belongs to the token's owner."""

    permission_classes = [HasToken]

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user


def newest_first(rows: QuerySet[Row], asked: dict[str, Any]) -> tuple[list[Row], int | None]:
    """One page for a PageQuery, and the cursor of the next."""
    if "cursor" in asked:
        rows = rows.filter(pk__lt=asked["cursor"])
    page = list(rows.order_by("-pk")[: asked["limit"] + 1])
    return page[: asked["limit"]], page[-2].pk if len(page) > asked["limit"] else None


def in_order(items: Sequence[Any], asked: dict[str, Any]) -> tuple[Sequence[Any], int | None]:
    """The same, for a list that is fixed until the next settlement."""
    start = asked.get("cursor", 0)
    end = start + asked["limit"]
    return items[start:end], end if end < len(items) else None


def describe(
    name: str,
    returns: Any,
    *,
    status: int = 200,
    query: Shape | None = None,
    body: Shape | None = None,
    headers: Sequence[OpenApiParameter] = (),
) -> Callable[[Handler], Handler]:
    """A handler's entry in the OpenAPI schema. Its docstring is the description."""
    return extend_schema(
        operation_id=name.lower().replace(" ", "_"),
        summary=name,
        parameters=[*([query] if query else []), *headers],
        request=body,
        responses={status: returns, "4XX": Error},
    )


@cache
def list_of(shape: Shape) -> Any:
    fields: dict[str, Any] = {"results": shape(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(f"{shape.__name__}List", fields)


def _validated(reader: serializers.Serializer[Any]) -> dict[str, Any]:
    reader.is_valid(raise_exception=True)
    return dict(reader.validated_data)
