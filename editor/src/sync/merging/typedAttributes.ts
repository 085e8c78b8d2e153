/** By node, the attributes that hold text which people type, and that are merged word by word. */
export const TYPED_ATTRIBUTES: Record<string, string[]> = {
  image: ["title", "alt"],
  inlineMath: ["latex"],
  blockMath: ["latex"],
};

/** The text that an attribute had when `client` began an unsaved change. It outlasts a reload. */
export interface TypedOver {
  attribute: string;
  client: number;
  text: string;
}
