import { ASKING } from "./asking";
import { BLOCKS } from "./blocks";
import { CALLOUTS } from "./callouts";
import type { Command, Group } from "./command";
import { CONTENT } from "./content";
import { DOCUMENT } from "./document";
import { FORMATTING } from "./formatting";
import { INSERTING } from "./inserting";
import { KEEPING } from "./keeping";
import { REVIEWING } from "./reviewing";
import { TABLES } from "./tables";

/** Every command, in the order of the menus. A feature adds its list here. */
export const COMMANDS: Command[] = [
  ...FORMATTING,
  ...INSERTING,
  ...CONTENT,
  ...CALLOUTS,
  ...TABLES,
  ...BLOCKS,
  ...ASKING,
  ...REVIEWING,
  ...DOCUMENT,
  ...KEEPING,
];

export const inGroups = (...groups: Group[]): Command[] =>
  groups.flatMap((group) => COMMANDS.filter((command) => command.group === group));

export const named = (...ids: string[]): Command[] =>
  ids.flatMap((id) => COMMANDS.filter((command) => command.id === id));
