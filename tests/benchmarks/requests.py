"""Requests beside `/health`."""

from tests.benchmarks.measure import bare_client, fresh_server, ms, side_by_side, table


def rows(api):
    call = bare_client(api)
    iris = api.start("iris", stop_early=False)
    requests = {"One step on Iris": lambda: call(f"{iris}/step", {"by": "sample", "count": 1})}
    for name, request in requests.items():
        health, time = side_by_side(lambda: call("/health"), request)
        yield name, ms(time), ms(health), f"{time / health:.1f}×"


def main():
    with fresh_server() as api:
        table("Over HTTP", ["Request", "Time", "`/health`", "Ratio"], rows(api))
