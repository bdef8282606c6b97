from typing import Any, cast

from django.db.models import QuerySet
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.pagination import NewestFirst
from accounts.api.permissions import HasToken
from accounts.models import User
from market import trading
from market.api.serializers import OrderSerializer, PortfolioSerializer, TradeSerializer, WordSerializer
from market.models import Trade, Word
from market.portfolios import portfolio_of
from market.refusals import InvalidOrder
from market.vocabulary import find_word

LONGEST_KEY = 200


class Alphabetical(NewestFirst):
    ordering = "slug"
    page_size = max_page_size = 500


class WordList(generics.ListAPIView[Word]):
    queryset = Word.objects.on_the_market().prefetch_related("forms")
    serializer_class = WordSerializer
    pagination_class = Alphabetical


class WordDetail(APIView):
    def get(self, request: Request, word: str) -> Response:
        return Response(WordSerializer(find_word(word)).data)


class Trades(generics.ListAPIView[Trade]):
    permission_classes = [HasToken]
    serializer_class = TradeSerializer
    pagination_class = NewestFirst

    def get_queryset(self) -> QuerySet[Trade]:
        return Trade.objects.filter(player=cast(User, self.request.user).pk).select_related("word")

    def post(self, request: Request) -> Response:
        key = request.headers.get("Idempotency-Key", "").strip()
        if not 0 < len(key) <= LONGEST_KEY or not key.isprintable():
            raise InvalidOrder(
                f"Send an Idempotency-Key header of up to {LONGEST_KEY} characters, new for each order."
            )
        order = OrderSerializer(data=request.data)
        order.is_valid(raise_exception=True)
        asked: dict[str, Any] = order.validated_data | {"word": find_word(order.validated_data["word"])}
        done = trading.trade(user=cast(User, request.user), key=key, **asked)
        return Response(TradeSerializer(done).data, status=201)


class PortfolioDetail(APIView):
    permission_classes = [HasToken]

    def get(self, request: Request) -> Response:
        return Response(PortfolioSerializer(portfolio_of(cast(User, request.user))).data)
