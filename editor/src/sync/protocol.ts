/** The frames of /sync/{id}: those of y-websocket, and our own from 100 up. */

import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import { messageYjsSyncStep1, messageYjsSyncStep2 } from "y-protocols/sync";
import type { Role } from "../api/types";
import type { Guard } from "./guard";
import type { IdSet } from "./merging/ids";
import type { RecoveredText } from "./merging/reconcile";

const SYNC = 0;
const AWARENESS = 1;
const CONTROL = 100;
const OWN_EDIT = 102;
const EDIT_REPORT = 103;
const GUARDED_UPDATE = 104;
const LOGGED_UPDATE = 105;
const RECOVERED_TEXT = 106;

export interface Person {
  name: string;
  color: string;
}

export type Incoming =
  | { type: "stateVector" | "catchUp" | "presence"; bytes: Uint8Array }
  | { type: "update"; bytes: Uint8Array; seq?: number }
  | { type: "seq"; seq: number }
  | { type: "ownEdit"; id: string; bytes: Uint8Array }
  | { type: "welcome"; role: Role; user: Person }
  | { type: "restored"; id: string; by: string }
  | { type: "saved"; n: number; seq?: number }
  | { type: "cursor"; cursor: string }
  | { type: "close"; code: number }
  | {
      type:
        | "unsaved"
        | "stale"
        | "chat"
        | "comments"
        | "publication"
        | "recovered"
        | "renamed"
        | "pong"
        | "unknown";
    }
  | { type: "edit" | "patch"; id: string };

export const STOPS = {
  4400: "refused",
  4401: "signed_out",
  4403: "no_access",
  4409: "other_epoch",
  4426: "other_schema",
} as const;

/** Why the server closed the connection, when trying again at once would not help. */
export type Stop = (typeof STOPS)[keyof typeof STOPS];

export const CLOSED = { interrupted: 1006, signed_out: 4401, no_access: 4403 };

export function readFrame(frame: Uint8Array): Incoming {
  const decoder = decoding.createDecoder(frame);
  const bytes = () => decoding.readVarUint8Array(decoder);
  switch (decoding.readVarUint(decoder)) {
    case SYNC: {
      const step = decoding.readVarUint(decoder);
      if (step === messageYjsSyncStep1) return { type: "stateVector", bytes: bytes() };
      return { type: step === messageYjsSyncStep2 ? "catchUp" : "update", bytes: bytes() };
    }
    case AWARENESS:
      return { type: "presence", bytes: bytes() };
    case CONTROL:
      return JSON.parse(decoding.readVarString(decoder)) as Incoming;
    case OWN_EDIT:
      return { type: "ownEdit", id: decoding.readVarString(decoder), bytes: bytes() };
    case LOGGED_UPDATE:
      return { type: "update", seq: decoding.readVarUint(decoder), bytes: bytes() };
    default:
      return { type: "unknown" };
  }
}

function frame(...fields: (number | string | Uint8Array)[]) {
  return encoding.encode((encoder) => {
    for (const field of fields) {
      if (typeof field === "number") encoding.writeVarUint(encoder, field);
      else if (typeof field === "string") encoding.writeVarString(encoder, field);
      else encoding.writeVarUint8Array(encoder, field);
    }
  });
}

const written = ({ ranges }: IdSet) =>
  encoding.encode((encoder) => {
    for (const [client, start, stop] of ranges) {
      for (const number of [client, start, stop - start]) encoding.writeVarUint(encoder, number);
    }
  });

export interface Hello {
  tab: string;
  schema: number;
  epoch: string;
  /** A guest has none. */
  account?: string;
}

export const frames = {
  hello: (hello: Hello) =>
    frame(CONTROL, JSON.stringify({ type: "hello", guards: true, ...hello })),
  ping: () => frame(CONTROL, JSON.stringify({ type: "ping" })),
  unsaved: () => frame(CONTROL, JSON.stringify({ type: "unsaved" })),
  stateVector: (vector: Uint8Array) => frame(SYNC, messageYjsSyncStep1, vector),
  presence: (update: Uint8Array) => frame(AWARENESS, update),
  update: (n: number, seen: number, { standing, undisturbed }: Guard, update: Uint8Array) =>
    frame(GUARDED_UPDATE, n, seen, written(standing), written(undisturbed), update),
  recovered: (n: number, { id, blocks }: RecoveredText) =>
    frame(RECOVERED_TEXT, n, id, JSON.stringify(blocks)),
  editReport: (n: number, id: string, status: "applied" | "undone") =>
    frame(EDIT_REPORT, n, id, status === "undone" ? 0 : 1),
};

/** Says what a frame of this tab's is, with its number if it has one. */
export function sentKind(sent: Uint8Array) {
  const decoder = decoding.createDecoder(sent);
  const type = decoding.readVarUint(decoder);
  if (type === SYNC) return { kind: "stateVector" } as const;
  if (type === AWARENESS) return { kind: "presence" } as const;
  if (type === CONTROL) return { kind: "ping" } as const;
  return { kind: "numbered", n: decoding.readVarUint(decoder) } as const;
}

/** Gives the body of a request. */
export const joinFrames = (all: Uint8Array[]) => frame(...all);

export function splitFrames(body: Uint8Array): Uint8Array[] {
  const decoder = decoding.createDecoder(body);
  const all = [];
  while (decoding.hasContent(decoder)) all.push(decoding.readVarUint8Array(decoder));
  return all;
}
