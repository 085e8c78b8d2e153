import { bilingual } from "../../../i18n/bilingual";

export const invitationWords = bilingual(
  {
    invitationFor: (email: string) => `Invitation for ${email}`,
    mailed: "It was sent by email, and works once, within 7 days.",
    notMailed: "No email was sent: pass this link on. It works once, within 7 days.",
  },
  {
    invitationFor: (email) => `Invitation pour ${email}`,
    mailed: "Elle a été envoyée par e-mail, et sert une fois, dans les 7\u00a0jours.",
    notMailed:
      "Aucun e-mail n’est parti\u00a0: transmettez ce lien. Il sert une fois, dans les 7\u00a0jours.",
  },
);
