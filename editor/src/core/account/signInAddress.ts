const OWN_ADDRESS = /^\/([dcf]\/[\w-]+|link)?([?#]|$)/;

export const signInAddress = (next: string) =>
  next === "/" ? "/sign-in" : `/sign-in?next=${encodeURIComponent(next)}`;

/**
 * Gives the address to open after signing in. Anyone can write a `next`, so it only leads to a page
 * of this application.
 */
export const pageAfterSignIn = (next: string | null) =>
  next && OWN_ADDRESS.test(next) ? next : "/";
