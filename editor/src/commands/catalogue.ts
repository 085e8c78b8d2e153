import type { Command, Group } from "./command";
import { CONTENT } from "./content";
import { FORMATTING } from "./formatting";
import { INSERTING } from "./inserting";

/** Every command, in the order of the menus. A feature adds its list here. */
export const COMMANDS: Command[] = [...FORMATTING, ...INSERTING, ...CONTENT];

export const inGroups = (...groups: Group[]): Command[] =>
  groups.flatMap((group) => COMMANDS.filter((command) => command.group === group));

export const named = (...ids: string[]): Command[] =>
  ids.flatMap((id) => COMMANDS.filter((command) => command.id === id));
