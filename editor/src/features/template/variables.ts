/** A look as the CSS variables that `sheet.css` reads. Its own stylesheet is never applied. */

import type { CSSProperties } from "react";
import type { AppliedTemplate, Style } from "../../api/templates";
import { printedWords } from "../../core/views/printedWords";

const PAPER_MM: Record<string, [number, number]> = {
  a3: [297, 420],
  a4: [210, 297],
  a5: [148, 210],
  letter: [215.9, 279.4],
  legal: [215.9, 355.6],
};

const POINTS_PER_MM = 72 / 25.4;

const SANS = 'Arial, "Liberation Sans", Arimo, sans-serif';
const SERIF = '"Libertinus Serif", var(--serif)';
const STAND_INS: [RegExp, string][] = [
  [/^calibri/i, `Carlito, ${SANS}`],
  [/^cambria/i, `Caladea, ${SERIF}`],
  [/^georgia/i, `Gelasio, ${SERIF}`],
  [/^times/i, `"Liberation Serif", Tinos, ${SERIF}`],
  [/^courier/i, '"Liberation Mono", Cousine, var(--mono)'],
  [/mono|consolas|code/i, "var(--mono)"],
  [/sans/i, SANS],
  [/serif|garamond|palatino|baskerville|computer modern/i, SERIF],
];

/** What a word processor calls single spacing. */
const SINGLE_LINE = 1.15;

const INKS = [
  ..."headings links muted note tip important warning caution".split(" "),
  ..."keyword string number comment function".split(" "),
];
/** Colours that lie behind or between text, with the lightness that each takes in the dark. */
const GROUNDS = { rules: 0.4, shading: 0.28, highlight: 0.42 };

function fontStack(font: string): string {
  const standIn = STAND_INS.find(([name]) => name.test(font))?.[1] ?? SANS;
  return `"${CSS.escape(font)}", ${standIn}`;
}

/**
 * Gives a colour for both themes. On dark paper a colour keeps its hue; the darker it prints, the
 * lighter it shows.
 */
const themed = (colour: unknown, lightness = "max(l, 0.74, 1.16 - l)") =>
  /^#[\da-f]{6}$/i.test(String(colour))
    ? `light-dark(${colour}, oklch(from ${colour} ${lightness} min(c, 0.16) h))`
    : "currentcolor";

const points = (size: number) => `calc(${Number(size)} * var(--point))`;

function styleVariables(role: string, style: Style): [string, string][] {
  const face = `${style.italic ? "italic" : "normal"} ${style.bold ? 700 : 400}`;
  const size = `min(${points(style.size)}, 8.5vw) / ${SINGLE_LINE * style.line_spacing}`;
  return [
    [`--${role}-font`, `${face} ${size} ${fontStack(style.font)}`],
    [`--${role}-colour`, themed(style.color)],
    [`--${role}-before`, points(style.before)],
    [`--${role}-after`, points(style.after)],
    [`--${role}-align`, style.align === "left" ? "start" : style.align],
  ];
}

export function templateVariables(look: AppliedTemplate): CSSProperties {
  const { parameters, styles } = look;
  const paper = PAPER_MM[String(parameters["page.paper"])] ?? [210, 297];
  const width = parameters["page.orientation"] === "landscape" ? paper[1] : paper[0];
  const margins = Number(parameters["margins.left"]) + Number(parameters["margins.right"]);
  const measure = (width - margins) * POINTS_PER_MM;
  return Object.fromEntries([
    ["--measure", points(measure)],
    ["--logo-width", points(Number(parameters["logo.width"]) * POINTS_PER_MM)],
    ["--closing-indent", `${(100 * (styles.signature?.indent ?? 0)) / measure}%`],
    ...Object.entries(styles).flatMap(([role, style]) => styleVariables(role, style)),
    ...Object.entries(printedWords(look).callouts).map(([kind, label]) => [
      `--label-${kind}`,
      `"${label}"`,
    ]),
    ...INKS.map((name) => [`--look-${name}`, themed(parameters[`colors.${name}`])]),
    ...Object.entries(GROUNDS).map(([name, lightness]) => [
      `--look-${name}`,
      themed(parameters[`colors.${name}`], String(lightness)),
    ]),
  ]);
}
