/** The languages that have colours. This list and each grammar load when they are needed. */

import type { LanguageFn } from "highlight.js";

type Load = () => Promise<{ default: LanguageFn }>;

/** A name, the words that mean it after a fence, the usual one first, and its grammar. */
const TABLE: [string, string, Load][] = [
  ["C", "c h", () => import("highlight.js/lib/languages/c")],
  ["C#", "csharp cs c#", () => import("highlight.js/lib/languages/csharp")],
  ["C++", "cpp c++ cc hpp cxx", () => import("highlight.js/lib/languages/cpp")],
  ["CSS", "css", () => import("highlight.js/lib/languages/css")],
  ["Dart", "dart", () => import("highlight.js/lib/languages/dart")],
  ["Diff", "diff patch", () => import("highlight.js/lib/languages/diff")],
  ["Dockerfile", "dockerfile docker", () => import("highlight.js/lib/languages/dockerfile")],
  ["Elixir", "elixir ex", () => import("highlight.js/lib/languages/elixir")],
  ["Go", "go golang", () => import("highlight.js/lib/languages/go")],
  ["GraphQL", "graphql gql", () => import("highlight.js/lib/languages/graphql")],
  ["Haskell", "haskell hs", () => import("highlight.js/lib/languages/haskell")],
  ["HTML", "html vue svelte", () => import("highlight.js/lib/languages/xml")],
  ["INI", "ini cfg conf", () => import("highlight.js/lib/languages/ini")],
  ["Java", "java", () => import("highlight.js/lib/languages/java")],
  [
    "JavaScript",
    "javascript js jsx mjs cjs",
    () => import("highlight.js/lib/languages/javascript"),
  ],
  ["JSON", "json jsonc", () => import("highlight.js/lib/languages/json")],
  ["Julia", "julia jl", () => import("highlight.js/lib/languages/julia")],
  ["Kotlin", "kotlin kt", () => import("highlight.js/lib/languages/kotlin")],
  ["LaTeX", "latex tex", () => import("highlight.js/lib/languages/latex")],
  ["Lua", "lua", () => import("highlight.js/lib/languages/lua")],
  ["Makefile", "makefile make", () => import("highlight.js/lib/languages/makefile")],
  ["Markdown", "markdown md", () => import("highlight.js/lib/languages/markdown")],
  ["MATLAB", "matlab", () => import("highlight.js/lib/languages/matlab")],
  ["Nginx", "nginx", () => import("highlight.js/lib/languages/nginx")],
  ["OCaml", "ocaml ml", () => import("highlight.js/lib/languages/ocaml")],
  ["Perl", "perl pl", () => import("highlight.js/lib/languages/perl")],
  ["PHP", "php", () => import("highlight.js/lib/languages/php")],
  ["PowerShell", "powershell ps1 pwsh", () => import("highlight.js/lib/languages/powershell")],
  ["Python", "python py python3", () => import("highlight.js/lib/languages/python")],
  ["R", "r", () => import("highlight.js/lib/languages/r")],
  ["Ruby", "ruby rb", () => import("highlight.js/lib/languages/ruby")],
  ["Rust", "rust rs", () => import("highlight.js/lib/languages/rust")],
  ["Scala", "scala", () => import("highlight.js/lib/languages/scala")],
  ["SCSS", "scss", () => import("highlight.js/lib/languages/scss")],
  ["Shell", "bash sh shell zsh console", () => import("highlight.js/lib/languages/bash")],
  ["SQL", "sql postgresql mysql", () => import("highlight.js/lib/languages/sql")],
  ["Swift", "swift", () => import("highlight.js/lib/languages/swift")],
  ["TOML", "toml", () => import("highlight.js/lib/languages/ini")],
  ["TypeScript", "typescript ts tsx", () => import("highlight.js/lib/languages/typescript")],
  ["XML", "xml svg xsd xsl", () => import("highlight.js/lib/languages/xml")],
  ["YAML", "yaml yml", () => import("highlight.js/lib/languages/yaml")],
];

export const LANGUAGES = TABLE.map(([name, fences, load]) => {
  const [id = "", ...aliases] = fences.split(" ");
  return { id, aliases, name, load };
});

export function languageOf(fence: string) {
  const word = fence.toLowerCase();
  return LANGUAGES.find(({ id, aliases }) => id === word || aliases.includes(word));
}
