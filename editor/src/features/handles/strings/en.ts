export default {
  handle: {
    label: "Move or change this block",
    turnInto: "Turn into",
  },
};
