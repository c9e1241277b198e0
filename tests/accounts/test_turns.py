from concurrent.futures import ThreadPoolExecutor
from threading import Event

from apps.accounts.turns import AT_ONCE, take_turns
from tests.support.waiting import eventually


def test_account_forms_take_turns_and_hold_up_nothing_else(rf):
    inside, hashed, most = [], Event(), []

    def view(request):
        if request.POST:
            inside.append(request)
            most.append(len(inside))
            hashed.wait(30)
            inside.remove(request)
        return "done"

    serve = take_turns(view)
    with ThreadPoolExecutor(40) as threads:
        forms = [threads.submit(serve, rf.post("/accounts/signup/", {"a": 1})) for _ in range(40)]
        eventually(lambda: len(inside) >= AT_ONCE and all(form.running() for form in forms))
        assert serve(rf.get("/accounts/signup/")) == serve(rf.post("/api/v1/attempts/")) == "done"
        hashed.set()
    assert [form.result() for form in forms] == ["done"] * 40
    assert max(most) == AT_ONCE
