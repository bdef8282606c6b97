from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from papers.hiding import set_hidden
from papers.models import Paper


@admin.register(Paper)
class PaperAdmin(admin.ModelAdmin[Paper]):
    list_display = ["arxiv_id", "title_text", "day", "is_hidden"]
    list_filter = ["is_hidden"]
    search_fields = ["arxiv_id", "title_text"]
    ordering = ["-id"]
    readonly_fields = ["arxiv_id", "title_text", "abstract_text", "day"]
    fields = [*readonly_fields, "is_hidden"]
    actions = ["hide", "restore"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Paper | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Paper, form: object, change: bool) -> None:
        set_hidden(paper=obj, hidden=obj.is_hidden)

    @admin.action(description="Hide the selected papers", permissions=["change"])
    def hide(self, request: HttpRequest, queryset: QuerySet[Paper]) -> None:
        for paper in queryset:
            set_hidden(paper=paper, hidden=True)

    @admin.action(description="Restore the selected papers", permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Paper]) -> None:
        for paper in queryset:
            set_hidden(paper=paper, hidden=False)
