import { useEffect, useEffectEvent, useState } from "react";

/** Takes the files and folders dropped in the window. Returns whether some are held over it. */
export function useFileDrop(onDrop: (dropped: (File | FileSystemEntry)[]) => void): boolean {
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
      const items = [...(event.dataTransfer?.items ?? [])];
      drop(
        items.flatMap((item) => {
          const entry = item.webkitGetAsEntry();
          return (entry?.isDirectory ? entry : item.getAsFile()) ?? [];
        }),
      );
    });
    return () => listening.abort();
  }, []);

  return dragging;
}
