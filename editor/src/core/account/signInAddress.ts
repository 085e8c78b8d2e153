const OWN_ADDRESS = /^\/([dcf]\/[\w-]+|link|oauth\/authorize)?([?#]|$)/;

/** Where a program sends someone to ask for access. */
export const CONSENT_PATH = "/oauth/authorize";

export const signInAddress = (next: string) =>
  next === "/" ? "/sign-in" : `/sign-in?next=${encodeURIComponent(next)}`;

/**
 * Gives the address to open after signing in. Anyone can write a `next`, so it only leads to a page
 * of this application.
 */
export const pageAfterSignIn = (next: string | null) =>
  next && OWN_ADDRESS.test(next) ? next : "/";
