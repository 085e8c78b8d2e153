import { api } from "../../api/api";
import { useLoaded } from "../../ui/useLoaded";

/** Says what the chat can do with the server's model. Until that is known, it promises all. */
export function useStanding(): { hasTools: boolean; onlyProposes: boolean } {
  const [loaded] = useLoaded(["model", "standing"], api.modelStanding);
  const standing = loaded.state === "ready" ? loaded.value.standing : null;
  return { hasTools: standing?.path !== "guided", onlyProposes: standing?.trusted === false };
}
