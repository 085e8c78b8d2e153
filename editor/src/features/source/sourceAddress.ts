import { address, closeView, openView } from "../../ui/router";

export const isSourceShown = (): boolean => /[?&]view=source\b/.test(address.get());

export const showSource = (shown: boolean) =>
  shown ? openView("view", "source") : closeView("view");
