export default {
  link: {
    label: "Link",
    address: "Address",
    hint: "Address, heading or document",
    apply: "Apply",
    edit: "Edit the link",
    noHeading: "This link leads to no heading",
    headingGone: "The heading may have been renamed or deleted.",
  },
};
