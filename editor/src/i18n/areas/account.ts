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
    signIn: "Sign in",
    guest: "Guest",
    changePassword: "Change password",
    credentials: "Sessions and tokens",
    administration: "Administration",
    ownData: "My data",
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
    signIn: "Se connecter",
    guest: "Invité",
    changePassword: "Changer de mot de passe",
    credentials: "Sessions et jetons",
    administration: "Administration",
    ownData: "Mes données",
  },
);

export const secret = bilingual(
  { copy: "Copy", copied: "Copied", once: "It is shown only now." },
  { copy: "Copier", copied: "Copié", once: "Il ne sera plus affiché." },
);

export const bell = bilingual(
  { title: "Notifications", unread: (count: number) => `Notifications, ${count} unread` },
  {
    title: "Notifications",
    unread: (count) => `Notifications, ${count} ${count === 1 ? "non lue" : "non lues"}`,
  },
);
