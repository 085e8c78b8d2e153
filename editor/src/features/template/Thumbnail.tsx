import type { ReactNode } from "react";
import type { Parameters } from "../../api/templates";

const TEXT = "#c3c8d0";
const STRONG = "#7b8492";

const bar = (x: number, y: number, width: number, fill = TEXT, height = 1.5) => (
  <rect key={`${x} ${y}`} x={x} y={y} width={width} height={height} rx={0.6} fill={fill} />
);

/** Lines of text of these widths, from the top down. */
const lines = (x: number, y: number, widths: number[], fill = TEXT) =>
  widths.map((width, line) => bar(x, y + 3.5 * line, width, fill));

const letter = (side: number) => [
  lines(9, 10, [14, 17, 12], STRONG),
  lines(side, 22, [16, 18, 13], STRONG),
  bar(9, 39, 25, STRONG, 2),
  lines(9, 45, [42, 42, 30]),
  lines(9, 57, [42, 22]),
  bar(side, 68, 14, STRONG),
];

const cover = (colour: string) => [
  bar(9, 27, 38, colour, 4),
  bar(9, 33, 25, colour, 4),
  bar(9, 41, 42, colour, 0.6),
  bar(9, 45, 28),
  lines(9, 68, [17, 12], STRONG),
];

function running(parameters: Parameters, colour: string): ReactNode[] {
  const hasSheet = String(parameters["sheet.fields"]) !== "";
  const isNumbered = parameters["headings.numbered"];
  const section = (y: number) => [
    isNumbered && bar(9, y, 2.5, colour, 2.2),
    bar(isNumbered ? 13 : 9, y, 18, colour, 2.2),
    lines(9, y + 5, [42, 34]),
  ];
  const box = (y: number, height: number) => (
    <rect key={y} x={9} y={y} width={42} height={height} fill="#eef1f5" stroke={TEXT} />
  );
  return [
    bar(9, 10, 30, colour, 3.5),
    hasSheet
      ? [box(18, 16), lines(12, 21.5, [7, 7, 7], STRONG), lines(23, 21.5, [14, 20, 24])]
      : lines(9, 19, [42, 42, 42, 42, 20]),
    section(40),
    parameters["quotes.boxed"] ? [box(55, 12), lines(12, 58.5, [35, 24])] : section(56),
  ];
}

/** Shows a template's first page in outline, so that its form shows. */
export function Thumbnail({ parameters }: { parameters: Parameters }) {
  const colour = String(parameters["colors.headings"]);
  function drawing() {
    if (parameters.form === "letter")
      return letter(parameters["letter.window"] === "left" ? 9 : 33);
    return parameters["cover.show"] ? cover(colour) : running(parameters, colour);
  }
  return (
    <svg className="thumbnail" viewBox="0 0 60 80" strokeWidth={0.4} aria-hidden>
      {drawing()}
    </svg>
  );
}
