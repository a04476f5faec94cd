import re

import pytest


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 201),
        ({"host": "localhost:1234", "origin": "http://localhost:1234"}, 201),
        ({"host": "[::1]:1234"}, 201),
        ({"origin": "https://proxy.example", "sec-fetch-site": "same-origin"}, 201),
        ({"origin": "https://elsewhere.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate"}, 403),
        (
            {"host": "rebound.example", "origin": "http://rebound.example", "sec-fetch-site": "same-origin"},
            403,
        ),
        ({"host": "127.0.0.1.rebound.example"}, 403),
    ],
)
def test_only_its_own_pages_may_write(api, headers, status):
    assert api.post("/api/datasets/import", content="1,a\n2,b", headers=headers).status_code == status


def test_another_site_may_link_but_not_read(api):
    run, foreign = api.start("xor"), {"sec-fetch-site": "cross-site"}
    assert api.get("/", headers=foreign | {"sec-fetch-mode": "navigate"}).status_code == 200
    assert api.get(run, headers=foreign | {"sec-fetch-mode": "no-cors"}).status_code == 403
    assert api.get(run, headers={"host": "rebound.example"}).status_code == 403
    assert (
        "access-control-allow-origin"
        not in api.get(run, headers={"origin": "https://elsewhere.example"}).headers
    )


def test_ids_are_long_unrelated_and_never_listed(api):
    ids = [api.start("xor").split("/")[-1] for _ in range(20)]
    assert all(re.fullmatch("[0-9a-f]{24}", each) for each in ids)
    assert len({each[:8] for each in ids}) == len({each[-8:] for each in ids}) == 20
    assert api.get("/api/runs").status_code == 405


def test_the_page_has_a_strict_policy(api):
    policy = api.get("/").headers["content-security-policy"]
    assert (policy.startswith("default-src 'self';"), "unsafe" in policy, "*" in policy) == (
        True,
        False,
        False,
    )
