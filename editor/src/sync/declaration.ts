/** The one schema, as the server declares it. Nothing else in the editor states structure. */

import schemaJson from "../../../document/coscribe_document/schema.json";

export type NodeName = keyof typeof schemaJson.nodes;
export type MarkName = keyof typeof schemaJson.marks;
export type Attributes = Record<string, unknown>;

interface AttributeDeclaration {
  type: string;
  default: unknown;
  min?: number;
  max?: number;
  values?: string[];
}

export interface TypeDeclaration {
  group?: string;
  content?: string;
  marks?: string;
  overlaps?: boolean;
  attrs?: Record<string, AttributeDeclaration>;
}

export const declaration: {
  version: number;
  nodes: Record<NodeName, TypeDeclaration>;
  marks: Record<MarkName, TypeDeclaration>;
} = schemaJson;

/** Gives the given attributes that the server would accept and that differ from their default. */
export function setAttributes(type: TypeDeclaration, given: Attributes): Attributes {
  const kept = Object.entries(type.attrs ?? {}).filter(
    ([name, attribute]) => given[name] !== attribute.default && accepts(attribute, given[name]),
  );
  return Object.fromEntries(kept.map(([name]) => [name, given[name]]));
}

/**
 * Gives all of the type's attributes. As on the server, a value that it refuses reads as the
 * default.
 */
export function soundAttributes(type: TypeDeclaration, given: Attributes | null): Attributes {
  const sound: Attributes = {};
  for (const name in type.attrs) {
    const attribute = type.attrs[name] as AttributeDeclaration;
    sound[name] = accepts(attribute, given?.[name]) ? given?.[name] : attribute.default;
  }
  return sound;
}

function accepts(attribute: AttributeDeclaration, value: unknown): boolean {
  const { type, min = 0, max = 2 ** 31, values } = attribute;
  const inRange = (each: unknown) =>
    typeof each === "number" && Number.isInteger(each) && min <= each && each <= max;
  if (type === "integer") return inRange(value);
  if (type === "integers") return Array.isArray(value) && value.every(inRange);
  return typeof value === type && (values?.includes(value as string) ?? true);
}
