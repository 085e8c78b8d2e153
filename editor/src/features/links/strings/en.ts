export default {
  link: {
    label: "Link",
    address: "Address",
    hint: "Address, heading or document",
    apply: "Apply",
    edit: "Edit the link",
    noHeading: "This link leads to no heading",
    headingGone: "The heading may have been deleted.",
    noDocument: "This link leads to a file that is not among your documents",
    notFollowed: "The link was not followed",
  },
};
