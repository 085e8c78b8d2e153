// The stock y-websocket provider, typing at random behind a link that delays and repeats frames.
// Arguments: the server's address, a document, a token, a seed. It prints "typed" when it has
// finished, and its text for each line that it reads.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { create, int32, real53 } from "lib0/prng";
import WebSocket from "ws";
import { WebsocketProvider } from "y-websocket";
import * as Y from "yjs";

const [url, id, token, seed] = process.argv.slice(2);
const chance = create(Number(seed));

class UnsteadySocket extends WebSocket {
  constructor(address) {
    super(address, { headers: { Authorization: `Bearer ${token}` } });
  }

  send(frame) {
    for (let copies = int32(chance, 1, 2); copies > 0; copies--) {
      const send = () => this.readyState === WebSocket.OPEN && super.send(frame);
      setTimeout(send, int32(chance, 0, 30));
    }
  }
}

const doc = new Y.Doc();
const provider = new WebsocketProvider(url, id, doc, {
  WebSocketPolyfill: UnsteadySocket,
  disableBc: true,
});
await new Promise((resolve) => provider.once("sync", resolve));
const text = doc.getXmlFragment("default").get(0).get(0);
for (let step = 0; step < 100; step++) {
  const draw = real53(chance);
  const at = int32(chance, 0, text.length);
  if (draw < 0.05) provider.disconnect();
  else if (draw < 0.25) provider.connect();
  else if (draw < 0.45 && text.toString()[at] === "-") text.delete(at, 1);
  else text.insert(at, "j-");
  await sleep(int32(chance, 0, 15));
}
provider.connect();
console.log(`typed ${text.toString().split("j").length - 1}`);
for await (const _ of createInterface({ input: process.stdin })) console.log(text.toString());
process.exit();
