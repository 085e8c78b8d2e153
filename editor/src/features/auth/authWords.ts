import { bilingual } from "../../i18n/bilingual";

export const authWords = bilingual(
  {
    intro: "Pick up your documents where you left them.",
    linkNeedsAccount: "This link needs an account. Sign in, and it will open.",
    continueWith: (name: string) => `Continue with ${name}`,
    or: "or",
    backToSignIn: "Back to sign-in",
    createAccount: "Create account",
    newPassword: "New password",
    passwordHint: "At least 8 characters.",
    deadLink: "This link does not work",
    setup: {
      title: "Welcome to Coscribe",
      intro: "Create the first account. It will administer this server.",
      needsLink:
        "This server has no account yet. Open the setup link that it printed when it started.",
    },
    signUp: { title: "Create an account", intro: "Anyone may have one on this server." },
    join: { title: "You are invited", intro: "Give your name and choose a password to join." },
    reset: {
      title: "Choose a new password",
      intro: "Your other sessions and your API tokens will end.",
    },
    forgot: {
      title: "Forgot your password?",
      intro: "A link to choose a new one comes by email, and works for 2 hours.",
      noMail:
        "This server sends no email. Ask an administrator for a link to choose a new password. If you are the only one, run “coscribe user reset” with your address on the server.",
      send: "Send the link",
      sent: (email: string) => `If ${email} has an account with a password, a link is on its way.`,
    },
  },
  {
    intro: "Reprenez vos documents là où vous les avez laissés.",
    linkNeedsAccount: "Ce lien demande un compte. Connectez-vous, et il s’ouvrira.",
    continueWith: (name) => `Continuer avec ${name}`,
    or: "ou",
    backToSignIn: "Retour à la connexion",
    createAccount: "Créer le compte",
    newPassword: "Nouveau mot de passe",
    passwordHint: "Au moins 8 caractères.",
    deadLink: "Ce lien ne fonctionne pas",
    setup: {
      title: "Bienvenue dans Coscribe",
      intro: "Créez le premier compte. Il administrera ce serveur.",
      needsLink:
        "Ce serveur n’a pas encore de compte. Ouvrez le lien d’installation affiché à son démarrage.",
    },
    signUp: { title: "Créer un compte", intro: "Ce serveur est ouvert à tous." },
    join: {
      title: "Vous avez une invitation",
      intro: "Indiquez votre nom et choisissez un mot de passe.",
    },
    reset: {
      title: "Choisir un mot de passe",
      intro: "Vos autres sessions et vos jetons d’API prendront fin.",
    },
    forgot: {
      title: "Mot de passe oublié\u00a0?",
      intro: "Un lien pour en choisir un autre arrive par e-mail. Il est valable 2\u00a0heures.",
      noMail:
        "Ce serveur n’envoie pas d’e-mails. Demandez à un administrateur un lien pour choisir un autre mot de passe. S’il n’y a que vous, lancez «\u00a0coscribe user reset\u00a0» avec votre adresse sur le serveur.",
      send: "Envoyer le lien",
      sent: (email) => `Si ${email} a un compte avec un mot de passe, un lien est en route.`,
    },
  },
);
