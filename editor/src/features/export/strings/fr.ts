import type en from "./en";

export default {
  exporting: {
    label: "Exporter",
  },
} satisfies typeof en;
