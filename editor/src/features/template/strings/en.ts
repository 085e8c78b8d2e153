export default {
  template: {
    templates: {
      default: "Default",
      report: "Report",
      letter: "Letter",
      minutes: "Minutes",
      protocol: "Protocol",
    },
    logo: "Logo",
    fault: "The properties cannot be read, so the default look is shown.",
    retrying: "A field or a setting is not saved yet.",
    fieldRefused: (label: string, text: string) => `${label} was not saved (“${text}”).`,
    giveUp: "Discard",
    becomes: "becomes",
    none: "(empty)",
    anImage: "an image",
    label: "Template",
  },
};
