import { useEffect, useEffectEvent, useState } from "react";

/** Takes the files dropped anywhere in the window. Returns whether some are held over it. */
export function useFileDrop(onDrop: (files: File[]) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const drop = useEffectEvent(onDrop);

  useEffect(() => {
    const listening = new AbortController();
    function onFiles(type: "dragover" | "dragleave" | "drop", then: (event: DragEvent) => void) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        then(event);
      };
      addEventListener(type, listener, { signal: listening.signal });
    }
    onFiles("dragover", () => setDragging(true));
    onFiles("dragleave", (event) => setDragging(event.relatedTarget !== null));
    onFiles("drop", (event) => {
      setDragging(false);
      drop([...(event.dataTransfer?.files ?? [])]);
    });
    return () => listening.abort();
  }, []);

  return dragging;
}
