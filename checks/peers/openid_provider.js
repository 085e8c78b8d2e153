// A certified OpenID provider, with its own sign-in and consent pages, on loopback.
// Arguments: a JSON file of its people's claims, which is read at each sign-in, then the
// addresses that it may send them back to.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const [people, ...callbacks] = process.argv.slice(2);
const server = createServer().listen(0, "127.0.0.1", () => {
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: "coscribe", client_secret: "secret", redirect_uris: callbacks }],
    // By default the claims are in userinfo alone.
    conformIdTokenClaims: !process.env.CLAIMS_IN_ID_TOKEN,
    features: { userinfo: { enabled: !process.env.CLAIMS_IN_ID_TOKEN } },
    // `groups` needs its own scope, and `realm_access` one that is not named like it.
    claims: {
      email: ["email", "email_verified"],
      profile: ["name"],
      groups: ["groups"],
      roles: ["realm_access"],
    },
    pkce: { required: () => true },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, ...JSON.parse(readFileSync(people, "utf8"))[sub] }),
    }),
  });
  server.on("request", provider.callback());
  console.log(issuer);
});
