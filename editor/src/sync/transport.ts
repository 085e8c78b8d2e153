export interface ConnectionListener {
  /** The hello is on its way, and other frames may follow. */
  opened(): void;
  received(frame: Uint8Array): void;
  closed(code: number): void;
}

export type Frame = Uint8Array<ArrayBuffer>;

export interface Connection {
  send(frame: Frame): void;
  /** Bytes that were sent but have not left this computer yet. */
  queued(): number;
  /** Ends the connection; its listener hears nothing more. */
  close(): void;
}

export interface Destination {
  path: string;
  hello: Frame;
}

/** Opens one connection that carries frames in order, both ways. */
export type Transport = (to: Destination, listener: ConnectionListener) => Connection;

export const bySocket: Transport = ({ path, hello }, listener) => {
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    socket.send(hello);
    listener.opened();
  };
  socket.onmessage = (event: MessageEvent<ArrayBuffer>) =>
    listener.received(new Uint8Array(event.data));
  socket.onclose = (event) => listener.closed(event.code);
  return {
    send: (frame) => socket.send(frame),
    queued: () => socket.bufferedAmount,
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
};
