export default {
  memory: {
    title: "Memory",
  },
};
