import { ASKING } from "../../features/chat/commands";
import { BLOCKS } from "../../features/handles/commands";
import { CALLOUTS } from "./builtIn/callouts";
import { CONTENT } from "./builtIn/content";
import { FORMATTING } from "./builtIn/formatting";
import { INSERTING } from "./builtIn/inserting";
import { TABLES } from "./builtIn/tables";
import type { Command, Group } from "./command";
import { DOCUMENT } from "./document";
import { KEEPING } from "./keeping";
import { REVIEWING } from "./reviewing";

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
