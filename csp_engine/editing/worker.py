"""The worker process. It reads jobs and writes messages, each as a line of JSON."""

from __future__ import annotations

import json
import os
import sys
import threading
from queue import SimpleQueue

from csp_engine.editing.jobs import run_job
from csp_engine.editing.quota import Message, Quota
from csp_engine.editing.streams import reserved_output
from csp_engine.loading.drafts import Draft
from csp_engine.plugins.registry import ignore_installed, load_plugin


def main(client: str, seconds: str, megabytes: str, *plugins: str) -> None:
    """An editor's drafts are files, with their folders. The page's are not, and get pictures."""
    replies = reserved_output()

    def send(message: Message) -> None:
        try:
            replies.write(f"{json.dumps(message)}\n".encode())
            replies.flush()
        except BrokenPipeError:
            os._exit(0)

    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    is_editor = client == "editor"
    if is_editor:  # merely opening a file must not choose what Python runs
        ignore_installed()
    for plugin in plugins:
        load_plugin(plugin)
    quota = Quota(float(seconds), int(megabytes))
    while True:
        request = json.loads(requests.get())
        send({"kind": "started"})
        name, text, others = request["name"], request["text"], request.get("others", {})
        draft = Draft.of_file(name, text) if is_editor else Draft(name, text, None, others)
        run_job(draft, request, quota, send, draws=not is_editor)
        send({"kind": "done"})


def _listen(requests: SimpleQueue[bytes]) -> None:
    """Ends the process when the server has gone, however it went, even in the middle of a job."""
    # Not `sys.stdin`, whose lock a dying interpreter would wait for.
    for line in os.fdopen(os.dup(sys.stdin.fileno()), "rb"):
        requests.put(line)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
