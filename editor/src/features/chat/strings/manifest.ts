import { bilingual } from "../../../i18n/bilingual";

export const manifestWords = bilingual(
  {
    label: "Details of this turn",
    model: "Model",
    calls: "Calls",
    read: "Tokens read",
    written: "Tokens written",
    estimated: (count: string) => `≈ ${count} (estimate)`,
    firstToken: "First token",
    time: "Time",
    tools: "Tools used",
    blocks: "Prompt blocks",
  },
  {
    label: "Détails de cet échange",
    model: "Modèle",
    calls: "Appels",
    read: "Jetons lus",
    written: "Jetons écrits",
    estimated: (count) => `≈ ${count} (estimation)`,
    firstToken: "Premier jeton",
    time: "Durée",
    tools: "Outils utilisés",
    blocks: "Blocs du prompt",
  },
);
