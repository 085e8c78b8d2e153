/** All of the merge that is loaded on demand. */

export { forwarding } from "./forwarding";
export { reconcile } from "./reconcile";
