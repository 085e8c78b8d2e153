const TEXT_BOX = "textarea, input:not([type=checkbox], [type=radio], [type=color], [type=file])";

/** Says whether the element is a box that takes typing. The document's text is not one. */
export const isTextBox = (element: Element): element is HTMLInputElement | HTMLTextAreaElement =>
  element.matches(TEXT_BOX);
