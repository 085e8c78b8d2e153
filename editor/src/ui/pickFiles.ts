/** Opens the browser's file chooser, and hands over what was chosen. */
export function pickFiles(accept: string, onPick: (files: File[]) => void): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    accept,
  });
  input.addEventListener("change", () => onPick([...(input.files ?? [])]));
  input.click();
}
