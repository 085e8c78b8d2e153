import type en from "./en";

export default {
  suggesting: {
    mode: "Mode",
    notSaved: "Votre suggestion n’est pas enregistrée\u00a0: gardez cet onglet ouvert.",
    kept: "Votre suggestion n’est pas encore envoyée\u00a0: ce navigateur la conserve.",
    discard: "Abandonner",
    confirmDiscard: "Abandonner ce qui n’est pas enregistré\u00a0?",
    leaveUnsent:
      "Votre suggestion n’est pas envoyée\u00a0: elle attendra que vous rouvriez ce document. Quitter quand même\u00a0?",
    noImages: "Une nouvelle image ne peut pas être suggérée\u00a0: rien n’a été ajouté.",
    unavailable: "Le mode suggestion est indisponible",
  },
} satisfies typeof en;
