from django.test import Client


class Caller(Client):
    """Django's test client, with JSON calls to the API."""

    def __init__(self, user=None, **options):
        super().__init__(**options)
        self.user = user
        if user:
            self.force_login(user)

    def read(self, route):
        return self.get(f"/api/v1/{route}")

    def call(self, route, body=None):
        return self.post(f"/api/v1/{route}", body or {}, content_type="application/json")

    def move(self, attempt_id, seq, *moves):
        return self.call(f"attempts/{attempt_id}/moves/", {"seq": seq, "moves": list(moves)})


def refusal(response):
    return response.status_code, response.json()["error"]["code"]
