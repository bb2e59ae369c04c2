// The line to the server's workers. It carries one job at a time.

let socket = null;
let latest = { id: 0, listener: null };

/** Cancels the job before it. `listener` gets each message, and last of all `done`. */
export function start(request, listener) {
  const id = latest.id + 1;
  latest = { id, listener };
  const send = () => id === latest.id && socket.send(JSON.stringify({ ...request, id }));
  socket ??= connect();
  if (socket.readyState === WebSocket.OPEN) send();
  else socket.addEventListener("open", send);
}

export function cancel() {
  if (latest.listener && socket?.readyState === WebSocket.OPEN) socket.send("{}");
  latest = { id: latest.id + 1, listener: null };
}

function deliver(message) {
  const { id, listener } = latest;
  if (message.id !== id || !listener) return;
  if (message.kind === "done") latest.listener = null;
  listener(message);
}

function connect() {
  const made = new WebSocket(`ws://${location.host}/jobs`);
  made.onmessage = ({ data }) => deliver(JSON.parse(data));
  made.onclose = () => {
    socket = null;
    const text = "The server does not answer. Start `csp serve` again, and then edit or reload.";
    deliver({ id: latest.id, kind: "limit", text });
    deliver({ id: latest.id, kind: "done" });
  };
  return made;
}
