"""Puts mcp_http.py's server behind OAuth, with an authorization server on the same port.

It consents to everything. A refresh token works once. --fault names what goes wrong.
"""
import base64
import hashlib
import json
import secrets
import time
from urllib.parse import parse_qsl, urlencode, urlsplit


class Authority:
    def __init__(self, fault, log):
        self.fault, self.log = fault, log
        self.grants, self.access, self.refresh = {}, {}, {}

    def handles(self, handler):
        """Answers all but a request to /mcp that carries a good token."""
        url = urlsplit(handler.path)
        site = f"http://{handler.headers['Host']}"
        if url.path == "/mcp":
            if self.scopes_of(handler) is not None:
                return False
            handler.rfile.read(int(handler.headers["Content-Length"] or 0))
            return self.challenge(handler, 401, "read")
        body = handler.rfile.read(int(handler.headers["Content-Length"] or 0)).decode()
        given = json.loads(body) if body.startswith("{") else dict(parse_qsl(body or url.query))
        self.log({"oauth": url.path, "basic": handler.headers["Authorization"], **given})
        if url.path == "/authorize":
            handler.head(302, Location=self.authorize(site, given))
            return True
        reply = self.answer(site, url.path, given)
        handler.head(404 if reply is None else 400 if "error" in reply else 200)
        handler.wfile.write(json.dumps(reply).encode())
        return True

    def scopes_of(self, handler):
        return self.access.get((handler.headers["Authorization"] or "").removeprefix("Bearer "))

    def refuses_call(self, handler, message):
        needed = message.get("params", {}).get("arguments", {}).get("scope")
        is_lacking = needed and needed not in self.scopes_of(handler)
        return is_lacking and self.challenge(handler, 403, needed)

    def challenge(self, handler, status, scope):
        error = "insufficient_scope" if status == 403 else "invalid_token"
        place = f"http://{handler.headers['Host']}/resource"
        header = f'Bearer error="{error}", scope="{scope}", resource_metadata="{place}"'
        handler.head(status, **{"WWW-Authenticate": header})
        return True

    def answer(self, site, path, given):
        if path == "/resource":
            return {"resource": site + ("/other" if self.fault == "resource" else "/mcp"),
                    "authorization_servers": [site],
                    "padding": "x" * (self.fault == "huge") * 2**20}
        if path == "/.well-known/oauth-authorization-server":
            method = "plain" if self.fault == "pkce" else "S256"
            return {"issuer": site + ("/other" if self.fault == "issuer" else ""),
                    "code_challenge_methods_supported": [method],
                    **{f"{key}_endpoint": f"{site}/{name}" for key, name in [
                        ("authorization", "authorize"), ("token", "token"),
                        ("registration", "register"), ("revocation", "revoke")]}}
        if path == "/register":
            return {"client_id": "registered"}
        if path == "/token":
            return self.token(given)
        if path == "/expire":
            self.access.clear()
        elif path == "/revoke":
            self.refresh.clear()
            self.access.clear()
        else:
            return None
        return {}

    def authorize(self, site, given):
        code = secrets.token_hex()
        self.grants[code] = given
        answer = {"error": "access_denied"} if self.fault == "denied" else {"code": code}
        issuer = site + ("/other" if self.fault == "mixup" else "")
        query = urlencode({**answer, "state": given["state"], "iss": issuer})
        return f"{given['redirect_uri']}?{query}"

    def token(self, given):
        if given["grant_type"] == "refresh_token":
            scopes = self.refresh.pop(given["refresh_token"], None)
            time.sleep(0.3 if self.fault == "slow" else 0)
        else:
            grant = self.grants.pop(given["code"], {})
            digest = hashlib.sha256(given["code_verifier"].encode()).digest()
            proof = base64.urlsafe_b64encode(digest).decode().rstrip("=")
            fits = (grant.get("code_challenge") == proof
                    and grant["redirect_uri"] == given["redirect_uri"])
            scopes = grant.get("scope", "").split() if fits else None
        if scopes is None:
            return {"error": "invalid_grant"}
        access, refresh = "access-" + secrets.token_hex(), "refresh-" + secrets.token_hex()
        self.access[access] = self.refresh[refresh] = scopes
        return {"access_token": access, "refresh_token": refresh,
                "token_type": "Bearer", "expires_in": 3600}
