// The stock y-websocket provider, which changes "a😀b" between the two halves of its emoji.
// Arguments: the server's address, a document, a token, and "insert", "delete" or "format".
// It prints the code with which the server closes its socket.
import WebSocket from "ws";
import { WebsocketProvider } from "y-websocket";
import * as Y from "yjs";

const [url, id, token, action] = process.argv.slice(2);
const INSIDE = 2;

class SignedSocket extends WebSocket {
  constructor(address) {
    super(address, { headers: { Authorization: `Bearer ${token}` } });
  }
}

const doc = new Y.Doc();
const provider = new WebsocketProvider(url, id, doc, {
  WebSocketPolyfill: SignedSocket,
  disableBc: true,
});
await new Promise((resolve) => provider.once("sync", resolve));
const text = doc.getXmlFragment("default").get(0).get(0);
const actions = {
  insert: () => text.insert(INSIDE, "x"),
  delete: () => text.delete(INSIDE, 1),
  format: () => text.format(0, INSIDE, { bold: {} }),
};
actions[action]();
const closing = await new Promise((resolve) => provider.once("connection-close", resolve));
console.log(closing.code);
process.exit();
