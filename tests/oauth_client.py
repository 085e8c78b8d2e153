"""A program that speaks OAuth one request at a time, so that a test can get any step wrong."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx

CALLBACK = "https://assistant.example/callback"
VERIFIER = "a-verifier-of-at-least-forty-three-characters"
CHALLENGE = urlsafe_b64encode(sha256(VERIFIER.encode()).digest()).decode().rstrip("=")


def register(url, **metadata):
    usual = {"client_name": "Helper", "redirect_uris": [CALLBACK]}
    usual["token_endpoint_auth_method"] = "none"
    return httpx.post(f"{url}/oauth/register", json=usual | metadata, timeout=120)


def parameters_of(address):
    return dict(parse_qsl(urlsplit(address).query))


class Program:
    def __init__(self, url, **metadata):
        self.url = url
        self.registered = register(url, **metadata).raise_for_status().json()
        self.id = self.registered["client_id"]
        self.callback = self.registered["redirect_uris"][0]

    def query(self, **changes):
        """Returns its request for access. A parameter that is None is left out."""
        usual = {
            "response_type": "code",
            "client_id": self.id,
            "redirect_uri": self.callback,
            "code_challenge": CHALLENGE,
            "code_challenge_method": "S256",
            "state": "a state & more",
        }
        return urlencode({name: value for name, value in (usual | changes).items() if value})

    def code_from(self, person, query=None, **limits):
        answer = {"query": query or self.query(), "allow": True, **limits}
        reply = person.post("/api/oauth/consent", json=answer).raise_for_status()
        return parameters_of(reply.json()["redirect"])["code"]

    def post(self, endpoint, auth=None, **form):
        form = {"client_id": self.id} | form
        return httpx.post(f"{self.url}/oauth/{endpoint}", data=form, auth=auth, timeout=120)

    def redeem(self, code, **changes):
        usual = {"code": code, "code_verifier": VERIFIER, "redirect_uri": self.callback}
        return self.post("token", grant_type="authorization_code", **usual | changes)

    def refresh(self, tokens):
        return self.post("token", grant_type="refresh_token", refresh_token=tokens["refresh_token"])

    def connect(self, person, query=None, **limits):
        return self.redeem(self.code_from(person, query, **limits)).raise_for_status().json()
