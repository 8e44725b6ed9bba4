"""Serves Open edX's own LTI 1.3 code on loopback, with the routes of stand-in.ts. Prints what to register.

Usage: python open_edx.py TOOL_URL
"""

import json
import sys
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import django
from django.conf import settings

APPS = ["django.contrib.auth", "django.contrib.contenttypes", "config_models", "lti_consumer"]
settings.configure(PLATFORM_NAME="Open edX", INSTALLED_APPS=APPS, OPENEDX_TELEMETRY=[])
django.setup()

import jwt
from Cryptodome.PublicKey import RSA
from lti_consumer.data import Lti1p3LaunchData
from lti_consumer.lti_1p3.consumer import LtiAdvantageConsumer
from lti_consumer.lti_1p3.extensions.rest_framework import serializers
from lti_consumer.utils import get_data_from_cache

SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
TOOL = sys.argv[1]
LAUNCH = f"{TOOL}/lti/launch"
KEY = RSA.generate(2048).export_key().decode()
seen = {"items": [], "scores": []}
assertions = set()


def consumer():
    platform = LtiAdvantageConsumer(
        iss=ISSUER,
        lti_oidc_url=f"{TOOL}/lti/login",
        lti_launch_url=LAUNCH,
        client_id="tool",
        deployment_id="1",
        rsa_key=KEY,
        rsa_key_id="one",
        redirect_uris=[LAUNCH],
        tool_keyset_url=f"{TOOL}/lti/keys?course=default",
    )
    platform.enable_ags(f"{ISSUER}/items", f"{ISSUER}/items/7")
    platform.enable_deep_linking(LAUNCH, f"{ISSUER}/chosen")
    return platform


def unverified(token):
    """For the claims that the library does not check."""
    return jwt.decode(token, options={"verify_signature": False})


def course(fields, _):
    kind = "LtiDeepLinkingRequest" if "chooses" in fields else "LtiResourceLinkRequest"
    data = Lti1p3LaunchData(fields["user"], fields.get("role", "student"), "config", "activity", message_type=kind)
    return f'<iframe title="Tool" width="900" height="650" src="{escape(consumer().prepare_preflight_url(data))}"></iframe>'


def auth(fields, _):
    platform, data = consumer(), get_data_from_cache(fields["lti_message_hint"])
    platform.set_user_data(data.user_id, data.user_role, f"Name of {data.user_id}")
    platform.set_resource_link_claim(data.resource_link_id)
    platform.set_context_claim("earth-science", context_title="Earth science")
    for item in seen["items"][-1:]:
        platform.set_dl_content_launch_parameters(item["url"], item["custom"])
    launch = platform.generate_launch_request(fields)
    inputs = "".join(f'<input name="{name}" value="{escape(value)}">' for name, value in launch.items())
    return f'<form method="post" action="{LAUNCH}">{inputs}</form><script>document.forms[0].submit()</script>'


def chosen(fields, _):
    items, claims = consumer().check_and_decode_deep_linking_token(fields["JWT"]), unverified(fields["JWT"])
    assert (claims["iss"], claims["aud"]) == ("tool", ISSUER)
    for item in items:
        serializers.LtiDlLtiResourceLinkSerializer(data=item).is_valid(raise_exception=True)
    seen["items"] += items
    return "Added"


def token(fields, _):
    claims = unverified(fields["client_assertion"])
    assert (claims["iss"], claims["sub"], claims["aud"]) == ("tool", "tool", f"{ISSUER}/token")
    assert claims["jti"] not in assertions
    assertions.add(claims["jti"])
    return consumer().access_token(fields)


def scores(score, headers):
    assert consumer().check_token(headers["Authorization"].removeprefix("Bearer "), [SCORE_SCOPE])
    serializers.LtiAgsScoreSerializer(data=score).is_valid(raise_exception=True)
    seen["scores"].append(score)
    return {}


ROUTES = {
    "/keys": lambda *_: consumer().get_public_keyset(),
    "/seen": lambda *_: seen,
    "/course": course,
    "/auth": auth,
    "/chosen": chosen,
    "/token": token,
    "/items/7/scores": scores,
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        if url.path not in ROUTES:
            return self.send_error(404)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode() or url.query
        is_score = self.headers.get_content_type() == "application/vnd.ims.lis.v1.score+json"
        reply = ROUTES[url.path](json.loads(sent) if is_score else dict(parse_qsl(sent)), self.headers)
        is_page = isinstance(reply, str)
        self.send_response(200)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        self.end_headers()
        self.wfile.write((reply if is_page else json.dumps(reply)).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
ISSUER = f"http://localhost:{server.server_port}"
addresses = {"loginUrl": f"{ISSUER}/auth", "tokenUrl": f"{ISSUER}/token", "keysUrl": f"{ISSUER}/keys"}
print(json.dumps({"issuer": ISSUER, "clientId": "tool", "deploymentId": "1", **addresses}), flush=True)
server.serve_forever()
