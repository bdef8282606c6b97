"""Using a release's site as its people would, with the clock stopped where the release left it.

As a script, it upgrades the site in PEERREV_DATA_DIR, or restores the release's backup there, and writes what
it saw to `seen.json`: `visit.py RELEASE_FOLDER upgrade|restore`.
"""

import json
import os
import sys
from datetime import datetime
from io import StringIO
from pathlib import Path

import django
import time_machine
from django.conf import settings
from django.core.management import call_command
from django.test import Client

METHODS = ("get", "post", "put", "patch", "delete")


def new_browser():
    return Client(headers={"Host": "localhost"})


def signed_in(handle, password, code=None):
    browser = new_browser()
    browser.post("/accounts/login/", {"login": handle, "password": password})
    if code:
        browser.post("/accounts/2fa/authenticate/", {"code": code})
    return browser


def sign_in_every_way(site):
    """The status of a private page, for each way in."""
    from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value

    password, admin, old = site["password"], site["two_factor"], new_browser()
    old.cookies["sessionid"] = site["session"]["cookie"]
    code = format_hotp_value(hotp_value(admin["secret"], int(_moment(site).timestamp()) // 30))
    visits = {
        "old session": (old, "/portfolio/"),
        "password": (signed_in(site["session"]["handle"], password), "/portfolio/"),
        "two-factor code": (signed_in(admin["handle"], password, code), "/admin/"),
        "recovery code": (signed_in(admin["handle"], password, admin["recovery_code"]), "/admin/"),
        **{link: (new_browser(), link) for link in site["private_links"]},
    }
    refused = {
        "no second factor": (signed_in(admin["handle"], password), "/portfolio/"),
        **{handle: (signed_in(handle, password), "/portfolio/") for handle in site["shut_out"]},
    }
    return {
        kind: {way: browser.get(page).status_code for way, (browser, page) in tries.items()}
        for kind, tries in [("let_in", visits), ("kept_out", refused)]
    }


def ask_api(requests, site):
    """The same requests with their answers. The site was left closed by a moderator, who opens it midway."""
    from market.opening import lift_close

    while_closed = [_ask(request, site) for request in requests["while_closed"]]
    lift_close()
    return {"while_closed": while_closed, "once_open": [_ask(each, site) for each in requests["once_open"]]}


def _ask(request, site):
    method = next(name for name in METHODS if name in request)
    headers = {"Authorization": f"Bearer {site['tokens'][request['as']]}"} if "as" in request else {}
    headers |= {"Idempotency-Key": request["key"]} if "key" in request else {}
    body = json.dumps(request["body"]) if "body" in request else ""
    address = f"/api/v1/{request[method]}"
    answer = new_browser().generic(method.upper(), address, body, "application/json", headers=headers)
    is_json = answer.get("Content-Type") == "application/json"
    return request | {"status": answer.status_code, "answer": answer.json() if is_json else answer.text}


def _moment(site):
    return datetime.fromisoformat(site["moment"])


def _run(*command):
    call_command(*command, stdout=(output := StringIO()))
    return output.getvalue()


def main(release, way):
    site, requests = (json.loads((release / name).read_text()) for name in ("site.json", "api.json"))
    os.environ |= {"DJANGO_SETTINGS_MODULE": "peerrev.settings", "PEERREV_RATE_LIMITS": "0"}
    django.setup()
    with time_machine.travel(_moment(site), tick=False):
        seen = {
            "first_audit": _run("restore", release / "site.backup") if way == "restore" else _run("audit")
        }
        _run("backup", settings.DATA_DIR / "upgraded.backup")
        seen |= {"api": ask_api(requests, site), **sign_in_every_way(site), "last_audit": _run("audit")}
    (settings.DATA_DIR / "seen.json").write_text(json.dumps(seen))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
