import type en from "./en";

export default {
  memory: {
    title: "Mémoire",
  },
} satisfies typeof en;
