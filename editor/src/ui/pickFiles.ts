type OnPick = (files: File[]) => void;

/** Opens the browser's file chooser, and hands over what was chosen. */
export const pickFiles = (accept: string, onPick: OnPick) => pick({ accept }, onPick);

/** Hands over all the files under the folder that was chosen. */
export const pickFolder = (onPick: OnPick) => pick({ webkitdirectory: true }, onPick);

function pick(kind: { accept?: string; webkitdirectory?: boolean }, onPick: OnPick): void {
  const input = Object.assign(
    document.createElement("input"),
    { type: "file", multiple: true },
    kind,
  );
  input.addEventListener("change", () => onPick([...(input.files ?? [])]));
  input.click();
}
