// A certified OpenID provider, with its own sign-in and consent pages, on loopback.
// Arguments: its people's claims as JSON, then the addresses that it may send them back to.
import { createServer } from "node:http";
import Provider from "oidc-provider";

const [people, ...callbacks] = process.argv.slice(2);
const server = createServer().listen(0, "127.0.0.1", () => {
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: "coscribe", client_secret: "secret", redirect_uris: callbacks }],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    pkce: { required: () => true },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, ...JSON.parse(people)[sub] }),
    }),
  });
  server.on("request", provider.callback());
  console.log(issuer);
});
