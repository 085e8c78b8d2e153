/** What a browser would only log fails the test. */
globalThis.reportError = (error) => {
  throw error;
};
