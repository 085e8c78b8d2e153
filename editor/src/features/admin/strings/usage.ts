import { bilingual } from "../../../i18n/bilingual";

export const usageWords = bilingual(
  {
    earlier: "Previous month",
    later: "Next month",
    none: "No model was called this month.",
    cost: "Cost",
    tokens: "Tokens",
    calls: "Calls",
    input_tokens: "Tokens read",
    output_tokens: "Tokens written",
    estimated: "≈ marks an estimate: some calls were not counted by the model’s server.",
    byDay: "By day.",
    onDay: (day: string, amount: string) => `${day}: ${amount}`,
    byPerson: "By person",
    byModel: "By model",
    nobody: "The server, and deleted accounts",
    spent: (spent: string, monthly: string, percent: number) =>
      `${spent} of ${monthly} spent this month (${percent}%)`,
    nearly: "People are warned in the chat. At 100%, the model is no longer called.",
    stopped:
      "The model is not called until next month, or until you raise the budget. Writing goes on.",
    unpriced: (models: string) =>
      `The budget does not count “${models}”: enter a price below, or 0 if it is free.`,
    budget: "Budget and prices",
    monthly: "Monthly budget",
    monthlyHint: "It warns at 80% and stops the model at 100%. Leave it empty for no limit.",
    perRun: "Limit for one request",
    perRunHint: "The most that one request to the chat may cost. Leave it empty for no limit.",
    currency: "Currency",
    pricesHint:
      "Prices are for a million tokens, as providers list them. They apply to calls from now on.",
    prices: { input: "Price of tokens read (input)", output: "Price of tokens written (output)" },
    saved: "Saved.",
  },
  {
    earlier: "Mois précédent",
    later: "Mois suivant",
    none: "Aucun modèle n’a été appelé ce mois-là.",
    cost: "Coût",
    tokens: "Jetons",
    calls: "Appels",
    input_tokens: "Jetons lus",
    output_tokens: "Jetons écrits",
    estimated:
      "≈ signale une estimation\u00a0: certains appels n’ont pas été comptés par le serveur du modèle.",
    byDay: "Par jour.",
    onDay: (day, amount) => `${day}\u00a0: ${amount}`,
    byPerson: "Par personne",
    byModel: "Par modèle",
    nobody: "Le serveur et les comptes supprimés",
    spent: (spent, monthly, percent) =>
      `${spent} dépensés ce mois-ci sur ${monthly} (${percent}\u00a0%)`,
    nearly: "Chacun est averti dans le chat. À 100\u00a0%, le modèle n’est plus appelé.",
    stopped:
      "Le modèle n’est plus appelé jusqu’au mois prochain, sauf si vous augmentez le budget. L’écriture continue.",
    unpriced: (models) =>
      `Le budget ne compte pas «\u00a0${models}\u00a0»\u00a0: indiquez un prix ci-dessous, ou 0 si c’est gratuit.`,
    budget: "Budget et prix",
    monthly: "Budget mensuel",
    monthlyHint:
      "Il avertit à 80\u00a0% et arrête le modèle à 100\u00a0%. Laissez vide pour ne rien limiter.",
    perRun: "Plafond par demande",
    perRunHint: "Ce qu’une demande au chat peut coûter au plus. Laissez vide pour ne rien limiter.",
    currency: "Devise",
    pricesHint:
      "Les prix s’entendent par million de jetons, comme chez les fournisseurs. Ils valent pour les appels à venir.",
    prices: { input: "Prix des jetons lus (entrée)", output: "Prix des jetons écrits (sortie)" },
    saved: "Enregistré.",
  },
);
