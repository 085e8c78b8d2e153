/** What a feature can add to the page of a document. */

import type { Editor, InputRule } from "@tiptap/core";
import type { Plugin } from "@tiptap/pm/state";
import type { ComponentType } from "react";
import type { Command } from "../commands/command";
import type { EditorContext, OpenDocument } from "../context";
import type { NodeViews } from "../schema/extensions";

export interface ContextProps {
  context: EditorContext;
}

/** The top bar shows before the text has arrived, and `context` is null until then. */
export interface BarProps {
  opened: OpenDocument;
  context: EditorContext | null;
}

/** The places of the page where a feature can show a component, with the props that each gives. */
export interface SlotProps {
  /** In the top bar, after the people who are present. */
  barStart: BarProps;
  /** In the top bar. A phone hides these, and offers their commands in a menu. */
  barActions: BarProps;
  /** In the top bar, before the account's menu. */
  barEnd: BarProps;
  /** At the end of the toolbar. `hasRoom` says whether a label fits beside an icon. */
  toolbar: ContextProps & { hasRoom: boolean };
  /** Between the toolbar and the page. */
  banners: ContextProps;
  /** Scrolls with the text, and shows only to someone who can type in it. */
  inPage: ContextProps;
  /** Stays in place at the edges of the page. */
  aroundPage: ContextProps;
  /** Dialogs and popups, and components that draw nothing and only follow the address. */
  overPage: ContextProps;
  /** Beside the page. A panel reads `useOpenPanel` to know whether it is the open one. */
  panels: ContextProps;
}

/** ProseMirror asks its plugins in order, so a feature says at which stage its own come. */
export interface StagedPlugins {
  /** These see a key before the core's keys do. */
  beforeKeys?: Plugin[];
  /** These handle what the core's keys leave: clicks, drops, pastes and other keys. */
  input?: Plugin[];
  /** These draw over the text. */
  decorations?: Plugin[];
}

/** Every part is optional. Where several features give the same part, they come in listed order. */
export interface EditorFeature {
  /** The menus, the palette, the keys and the sheet of shortcuts all offer these. */
  commands?: Command[];
  plugins?: (opened: OpenDocument, editor: Editor) => StagedPlugins;
  inputRules?: (opened: OpenDocument) => InputRule[];
  nodeViews?: (opened: OpenDocument) => NodeViews;
  slots?: { [Name in keyof SlotProps]?: ComponentType<SlotProps[Name]> };
  /** Components that take the page's place, by the value of `?view=` that shows each. */
  views?: Record<string, ComponentType<ContextProps>>;
  /** Panels that a parameter of the address opens when no `?panel=` is given, by that parameter. */
  impliedPanels?: Record<string, string>;
  /** Says whether the feature hides the text for now, so that no command may change it. */
  coversPage?: () => boolean;
  /** Runs as soon as the document is open, before any editor exists. */
  prepare?: (opened: OpenDocument) => void;
  /** Runs once there is an editor. A function that it returns is called when the page closes. */
  start?: (context: EditorContext) => (() => void) | undefined;
}
