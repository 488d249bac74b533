"""Kills one of two replicas behind nginx, under load."""

import os
import signal
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from benchmarks.client import Connection
from benchmarks.server import Server, nginx

CLIENTS = 8


class Outcome(NamedTuple):
    statuses: Counter[int]  # 0 stands for a broken connection
    resent: int  # requests that nginx had to send to the other replica


def kill_under_load(survivor: Server, victim: Server, requests: Sequence[bytes]) -> Outcome:
    """Send `requests` through nginx, and kill `victim` without warning a third of the way through."""
    with nginx([victim, survivor]) as proxy, ThreadPoolExecutor(CLIENTS) as clients:

        def send(number: int) -> int:
            if number == len(requests) // 3:
                os.killpg(victim.process.pid, signal.SIGKILL)
            try:
                with Connection(proxy.port) as connection:
                    return connection.ask(requests[number]).status
            except OSError:
                return 0

        statuses = Counter(clients.map(send, range(len(requests))))
        return Outcome(statuses, proxy.log.read_text().count('502, 200"'))
