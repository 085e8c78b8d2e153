export default {
  exporting: {
    label: "Export",
  },
};
