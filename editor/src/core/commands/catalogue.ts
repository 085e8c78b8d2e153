/** Looks up commands: the core's own, and those that the features have registered. */

import { oncePer } from "../context";
import type { EditorFeature } from "../registry/editorFeature";
import { editorFeatures } from "../registry/editorRegistry";
import { APPLICATION } from "./builtIn/application";
import { CALLOUTS } from "./builtIn/callouts";
import { CONTENT } from "./builtIn/content";
import { FORMATTING } from "./builtIn/formatting";
import { INSERTING } from "./builtIn/inserting";
import { TABLES } from "./builtIn/tables";
import { type Command, GROUPS, type Group } from "./command";

const BUILT_IN = [...FORMATTING, ...INSERTING, ...CONTENT, ...CALLOUTS, ...TABLES, ...APPLICATION];

function byPlace(one: Command, other: Command): number {
  const byGroup = GROUPS.indexOf(one.group) - GROUPS.indexOf(other.group);
  return byGroup || (one.order ?? 0) - (other.order ?? 0);
}

const commandsWith = oncePer((features: readonly EditorFeature[]) => {
  const added = features.flatMap((feature) => feature.commands ?? []);
  return [...BUILT_IN, ...added].sort(byPlace);
});

/** Lists every command in the order of the menus. Features must have been registered by then. */
export const allCommands = (): readonly Command[] => commandsWith(editorFeatures());

export const inGroups = (...groups: Group[]): Command[] =>
  groups.flatMap((group) => allCommands().filter((command) => command.group === group));

/** Gives the commands with these ids, in that order. An id that no feature has is passed over. */
export const named = (...ids: string[]): Command[] =>
  ids.flatMap((id) => allCommands().filter((command) => command.id === id));
