import { isOutOfReach } from "../../api/request";

/** A network that swallows requests must not hold up what this browser has. */
const PATIENCE_MS = 3000;

/**
 * Gives the server's answer, or else what was `kept`, if there is any and the server is away or
 * slow.
 */
export function orKept<T>(
  asked: Promise<T>,
  kept: Promise<T | undefined>,
  isHurried = true,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const fallBack = () => kept.then((value) => value !== undefined && resolve(value));
    const timer = isHurried ? setTimeout(fallBack, PATIENCE_MS) : undefined;
    asked
      .then(resolve, async (error: unknown) => {
        if (isOutOfReach(error)) await fallBack();
        reject(error);
      })
      .finally(() => clearTimeout(timer));
  });
}
