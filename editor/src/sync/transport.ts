export interface ConnectionListener {
  opened(): void;
  received(frame: Uint8Array): void;
  closed(code: number): void;
}

export interface Connection {
  send(frame: Uint8Array<ArrayBuffer>): void;
  /** Bytes that were sent but have not left this computer yet. */
  queued(): number;
  /** Ends the connection; its listener hears nothing more. */
  close(): void;
}

/** Opens one connection that carries frames in order, both ways. */
export type Transport = (listener: ConnectionListener) => Connection;

export function webSocketTransport(documentId: string): Transport {
  const url = `${location.origin.replace(/^http/, "ws")}/sync/${documentId}`;
  return (listener) => {
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => listener.opened();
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
}
