// Moves bytes to a peer, a relay or a broker. What they mean, and when to dial again, is for the Python to say.

/** @import { Call } from "../calls.js" */
/** @import { Bytes } from "../types.js" */
/** @import { MqttClient } from "./libraries.js" */
import { importFile } from "./files.js";

/** @typedef {{ conn: number, url: string, topics: string[], client_id: string, username: string, password: string }} Opening */
/** @typedef {(what: "opened" | "received" | "closed", detail?: Bytes | string) => void} Report */
/** @typedef {{ send(data: Bytes | string, topic: string): void, close(): void }} Pipe */

// A browser tells a page nothing of why a socket failed.
const UNREACHABLE = "it does not answer";
const refusal = (/** @type {unknown} */ error) => `the browser refuses to reach it (${error})`;
/** @type {Promise<{ connect(url: string, options: object): MqttClient }> | undefined} */
let mqtt;

/** @type {(call: Call) => (order: Opening, report: Report) => Pipe} */
export const pipeOpener = (call) => (order, report) => {
  try {
    if (order.url.startsWith("webrtc:")) return toDataChannel(call, order, report);
    return order.topics.length ? toBroker(order, report) : toSocket(order.url, report);
  } catch (error) {
    setTimeout(report, 0, "closed", refusal(error));
    return { send() {}, close() {} };
  }
};

/** The page holds it: see network/direct.js. @type {(call: Call, order: Opening, report: Report) => Pipe} */
function toDataChannel(call, order, report) {
  async function listen() {
    await call("openDirect", order);
    for (;;)
      for (const [what, detail] of /** @type {Parameters<Report>[]} */ (await call("hearDirect", order.conn))) {
        report(what, detail);
        if (what === "closed") return;
      }
  }
  listen().catch((failure) => report("closed", `this browser lacks it, or has turned it off: ${failure.message}`));
  const tell = (/** @type {Parameters<Call>} */ ...args) => void call(...args).catch(() => {});
  return { send: (data) => tell("sendDirect", order.conn, data), close: () => tell("closeDirect", order.conn) };
}

/** @type {(url: string, report: Report) => Pipe} */
function toSocket(url, report) {
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => report("opened");
  socket.onmessage = ({ data }) => report("received", typeof data === "string" ? data : new Uint8Array(data));
  socket.onclose = () => report("closed", UNREACHABLE);
  return { send: (data) => socket.readyState === WebSocket.OPEN && socket.send(data), close: () => socket.close() };
}

/** Most tables have no broker, so its client is read only now. @type {(order: Opening, report: Report) => Pipe} */
function toBroker(order, report) {
  const opening = openBroker(order, report).catch((error) => report("closed", refusal(error)));
  return {
    send: (data, topic) => void opening.then((client) => client?.publish(topic, data)),
    close: () => void opening.then((client) => client?.end()),
  };
}

/** @type {(order: Opening, report: Report) => Promise<MqttClient>} */
async function openBroker({ url, topics, client_id: clientId, username, password }, report) {
  mqtt ??= importFile("mqtt.js");
  const credentials = username ? { username, password } : {};
  const client = (await mqtt).connect(url, {
    clientId,
    ...credentials,
    reconnectPeriod: 0,
    timerVariant: "native",
    keepalive: 10,
  });
  let why = UNREACHABLE;
  /** @param {Error} error */
  function giveUp(error) {
    why = error.message || why;
    client.end();
  }
  client.on("connect", () => client.subscribe(topics, (error) => (error ? giveUp(error) : report("opened"))));
  client.on("message", (_, payload) => report("received", new Uint8Array(payload)));
  client.on("error", giveUp);
  client.on("close", () => report("closed", why));
  return client;
}
