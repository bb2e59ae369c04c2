// Runs the WebAssembly MiniZinc in the folder given, whose npm package starts it only in a browser.
// Each line of input is a message for its web worker, and each line of output is the reply.
const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { runInThisContext } = require("node:vm");

const folder = process.argv[2];
let send;
Object.assign(globalThis, {
  require,
  __dirname: folder,
  addEventListener: (_, listener) => (send = (data) => listener({ data })),
  postMessage: (reply) => reply.type === "ready" || console.log(JSON.stringify(reply)),
});
// The worker only logs some of its errors, which would leave a test waiting for the reply.
console.error = (error) => {
  process.stderr.write(`${error}\n`);
  process.exit(1);
};
runInThisContext(readFileSync(`${folder}/minizinc-worker.js`, "utf8"));

(async () => {
  await send({ wasmURL: `${folder}/minizinc.wasm`, dataURL: `${folder}/minizinc.data` });
  for await (const line of createInterface({ input: process.stdin })) await send(JSON.parse(line));
})();
