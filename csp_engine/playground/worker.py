"""The worker process. It reads jobs and writes messages, each as a line of JSON."""

from __future__ import annotations

import json
import os
import sys
import threading
from queue import SimpleQueue

from csp_engine.loading.drafts import Draft
from csp_engine.playground.jobs import PageJob
from csp_engine.playground.quota import Message, Quota
from csp_engine.plugins.registry import load_plugin


def main(seconds: str, megabytes: str, *plugins: str) -> None:
    # What a plugin prints must not pass for a message.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def send(message: Message) -> None:
        try:
            print(json.dumps(message), file=replies, flush=True)
        except BrokenPipeError:
            os._exit(0)

    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    for plugin in plugins:
        load_plugin(plugin)
    quota = Quota(float(seconds), int(megabytes))
    while True:
        request = json.loads(requests.get())
        send({"kind": "started"})
        PageJob(Draft(request["name"], request["text"]), quota, send).run(request)
        send({"kind": "done"})


def _listen(requests: SimpleQueue[bytes]) -> None:
    """Ends the process when the server has gone, however it went, even in the middle of a job."""
    # Not `sys.stdin`, whose lock a dying interpreter would wait for.
    for line in os.fdopen(os.dup(sys.stdin.fileno()), "rb"):
        requests.put(line)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
