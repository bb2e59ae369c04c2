"""Executors that are cancelled, shut down, restarted or no executors at all."""

import asyncio
import multiprocessing.pool
import threading
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import csp_engine as csp
from tests.conftest import PATIENCE, until
from tests.parallel.test_searches import Inline

LOCAL = {
    "n_workers": 1,
    "threads_per_worker": 2,
    "host": "127.0.0.1",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
}


def count(executor):
    """A hang runs into the time limit, whose error no test here expects."""
    return csp.load("queens", n=6).count(executor=executor, timeout=PATIENCE)


class Cancelling(Inline):
    """Cancels one task in `period`, and like the standard pools tells no waiter of it."""

    def __init__(self, period):
        super().__init__()
        self.period = period

    def submit(self, function, *arguments):
        future = super().submit(function, *arguments)
        if (self.tasks - 1) % self.period == 0:
            future = Future()
            future.cancel()
        return future


def test_a_cancelled_task_is_run_again():
    assert count(Cancelling(5)) == 4
    with pytest.raises(csp.PuzzleError, match="cancelled"):
        count(Cancelling(1))


def test_a_pool_that_is_shut_down_with_our_task_in_its_queue():
    pool, release = ThreadPoolExecutor(1), threading.Event()
    until(pool.submit(release.wait).running)

    def shut_down():
        until(pool._work_queue.qsize)
        pool.shutdown(wait=False, cancel_futures=True)
        release.set()

    threading.Thread(target=shut_down).start()
    with pytest.raises(csp.PuzzleError, match=r"takes no more tasks.*shutdown"):
        count(pool)


@pytest.mark.parametrize("kind", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_a_pool_that_was_shut_down(kind):
    with kind(1) as pool:
        pass
    with pytest.raises(csp.PuzzleError, match=r"takes no more tasks.*shutdown"):
        count(pool)


def test_what_is_no_executor():
    with multiprocessing.pool.ThreadPool(1) as pool:
        for wrong in (2, pool, SimpleNamespace(submit=lambda *_: "a future of its own")):
            with pytest.raises(csp.PuzzleError, match=r"`executor` must be a `concurrent\.futures"):
                count(wrong)


@pytest.fixture(scope="module")
def distributed():
    return pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client(distributed):
    with distributed.Client(**LOCAL, set_as_default=False) as client:
        yield client


def test_a_dask_client_is_an_executor(client):
    assert count(client) == 4
    sizes = [{"n": 4}, {"n": 5}]
    assert list(csp.each("queens", sizes, csp.Model.count, executor=client)) == [2, 10]
    generator = csp.load("zebra-generator", houses=3, categories=2)
    there, here = (generator.generate_many(2, seed=1, executor=each) for each in (client, None))
    assert [made.source for made in there] == [made.source for made in here]
    until(lambda: not client.cluster.scheduler.tasks)


def test_the_options_and_the_end_of_a_dask_executor_are_heeded(client):
    executor = client.get_executor(resources={"that no worker has": 1})
    with pytest.raises(csp.LimitError):
        csp.load("queens", n=4).count(executor=executor, timeout=1)
    until(lambda: not client.cluster.scheduler.tasks)
    executor.shutdown()
    with pytest.raises(csp.PuzzleError, match="takes no more tasks"):
        count(executor)


def test_dask_restarts_while_a_result_is_fetched(client, monkeypatch):
    fetch = client._gather_remote

    async def restart_and_fetch(*arguments):
        monkeypatch.undo()
        await client.restart()
        return await fetch(*arguments)

    monkeypatch.setattr(client, "_gather_remote", restart_and_fetch)
    assert count(client.get_executor()) == 4
    assert client._gather_remote == fetch


def test_a_dask_client_that_cannot_answer(distributed, client):
    with distributed.Client(client.scheduler.address, set_as_default=False) as closed:
        executor = closed.get_executor()
    for each in (closed, executor):
        with pytest.raises(csp.PuzzleError, match="scheduler was lost"):
            count(each)

    async def block_its_loop():
        options = {"asynchronous": True, "set_as_default": False}
        async with distributed.Client(client.scheduler.address, **options) as waiting:
            with pytest.raises(csp.PuzzleError, match="asynchronous"):
                count(waiting)

    asyncio.run(block_its_loop())
