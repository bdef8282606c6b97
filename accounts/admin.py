from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.http import HttpRequest

from accounts.models import User

admin.site.site_header = admin.site.site_title = "Peer Revenue"
# One way in, with one set of rate limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = ["username", "email", "date_joined", "is_staff"]
    search_fields = ["username", "email"]
    fields = ["username", "email", "date_joined", "last_login", "is_staff", "groups"]
    readonly_fields = ["username", "email", "date_joined", "last_login"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False
