import hljs from "highlight.js/lib/core";
import { languageOf } from "./languages";

export interface Token {
  from: number;
  to: number;
  /** One of the template's five colours. */
  role: string;
}

/** As in the exports: some grammars take quadratic time. */
const MOST_CHARACTERS = 20_000;
const LONGEST_LINE = 500;

const SCOPES = {
  keyword: "keyword name selector-tag deletion doctag template-tag",
  string: "string regexp char addition link code",
  number: "number literal attr attribute symbol bullet variable",
  comment: "comment quote",
  function: "title built_in type section meta selector-class selector-id",
  "": "subst",
};

const ROLES = new Map<string, string>(
  Object.entries(SCOPES).flatMap(([role, scopes]) =>
    scopes.split(" ").map((scope) => [`hljs-${scope}`, role] as const),
  ),
);

/** Gives what finds the tokens of code in this language, if it is known. */
export async function lexerFor(fence: string): Promise<((code: string) => Token[]) | undefined> {
  const known = languageOf(fence);
  if (!known) return undefined;
  const { default: grammar } = await known.load();
  if (!hljs.listLanguages().includes(known.id)) hljs.registerLanguage(known.id, grammar);
  return (code) => {
    if (code.length > MOST_CHARACTERS) return [];
    if (code.split("\n").some((line) => line.length > LONGEST_LINE)) return [];
    // The library gives escaped HTML, which is only read here: it never enters the page.
    const parsed = document.createElement("template");
    parsed.innerHTML = hljs.highlight(code.replace(/[\r\0]/g, " "), { language: known.id }).value;
    return tokensIn(parsed.content);
  };
}

function tokensIn(root: Node): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  function read(node: Node, inherited: string) {
    const role = (node instanceof Element ? ROLES.get(node.classList[0] ?? "") : null) ?? inherited;
    for (const child of node.childNodes) read(child, role);
    if (!(node instanceof Text)) return;
    if (role) tokens.push({ from: at, to: at + node.length, role });
    at += node.length;
  }
  read(root, "");
  return tokens;
}
