from django.db.models import Q
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from papers.api.serializers import PaperQuery, PaperSerializer
from papers.listings import Card, listing_page
from papers.lookup import paper_or_404
from papers.models import Paper


class PaperList(APIView):
    def get(self, request: Request) -> Response:
        query = PaperQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        asked = query.validated_data
        terms = [
            Q(title_text__icontains=term) | Q(abstract_text__icontains=term) for term in asked["q"].split()
        ]
        page = listing_page(
            asked["category"],
            day=asked["day"],
            after=asked["cursor"],
            among=Paper.objects.filter(*terms) if terms else None,
            size=asked["limit"],
        )
        next_url = page.next and replace_query_param(request.build_absolute_uri(), "cursor", str(page.next))
        return Response({"results": [PaperSerializer(card).data for card in page.cards], "next": next_url})


class PaperDetail(APIView):
    def get(self, request: Request, id: str) -> Response:
        return Response(PaperSerializer(Card.of(paper_or_404(id))).data)
