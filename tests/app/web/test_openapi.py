"""Fuzzes every route of the API from its own schema."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance


@pytest.fixture(scope="module")
def api(server):
    return schemathesis.openapi.from_url(f"{server.url}/api/openapi.json")


@pytest.fixture(scope="module")
def owner(server, bpr):
    """A learner's cookies and one of their runs, so that requests get past the first 404."""
    with server.client() as client:
        # The first answer waits for torch to load, which on a busy host can outlast the fuzzer's time limit.
        client.get("/api/library").raise_for_status()
        run = client.post("/api/exercises/bpr/runs", json={"code": bpr.reference}).json()
        return dict(client.cookies), {"slug": "bpr", "run_id": run["id"], "function": "bpr_mf_loss"}


def test_no_request_breaks_the_server_or_its_schema(api, owner):
    for result in api.get_all_operations():
        fuzz(result.ok(), *owner)


def fuzz(operation, cookies, real):
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]

    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode))
    def send(case):
        case.call_and_validate(checks=checks)
        case.path_parameters = {name: real.get(name, value) for name, value in case.path_parameters.items()}
        case.call_and_validate(checks=checks, cookies=cookies)

    send()
