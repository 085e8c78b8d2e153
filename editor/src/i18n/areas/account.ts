import { bilingual } from "../bilingual";

export const account = bilingual(
  {
    menu: "Account and preferences",
    language: "Language",
    theme: "Theme",
    themes: { system: "Same as system", light: "Light", dark: "Dark" },
    signOut: "Sign out",
    signOutFailed: "You are still signed in",
    name: "Name",
    address: "Postal address",
    profile: "Profile",
    profileIntro: "A new letter takes its sender and its signature from here.",
    email: "Email",
    password: "Password",
  },
  {
    menu: "Compte et préférences",
    language: "Langue",
    theme: "Thème",
    themes: { system: "Comme le système", light: "Clair", dark: "Sombre" },
    signOut: "Se déconnecter",
    signOutFailed: "Votre session est toujours ouverte",
    name: "Nom",
    address: "Adresse postale",
    profile: "Profil",
    profileIntro: "Une nouvelle lettre y prend son expéditeur et sa signature.",
    email: "Adresse e-mail",
    password: "Mot de passe",
  },
);

export const signIn = bilingual(
  { title: "Sign in", intro: "Pick up your documents where you left them." },
  { title: "Se connecter", intro: "Reprenez vos documents là où vous les avez laissés." },
);

export const setup = bilingual(
  {
    title: "Welcome to Coscribe",
    intro: "Create the first account. It will administer this server.",
    needsLink:
      "This server has no account yet. Open the setup link that it printed when it started.",
    passwordHint: "At least 8 characters.",
    submit: "Create account",
  },
  {
    title: "Bienvenue dans Coscribe",
    intro: "Créez le premier compte. Il administrera ce serveur.",
    needsLink:
      "Ce serveur n’a pas encore de compte. Ouvrez le lien d’installation affiché à son démarrage.",
    passwordHint: "Au moins 8 caractères.",
    submit: "Créer le compte",
  },
);
