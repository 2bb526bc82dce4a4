/** A stand-in for a drand relay, on loopback, with a round each second. */

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { hexToBytes } from "@noble/hashes/utils.js";
import { bigEndian, chainHash, firstRoundFrom } from "../src/common/protocol/chain";

const keys = JSON.parse(
  readFileSync(
    new URL("../../../draw/tests/vectors/format-2/test-chain.json", import.meta.url),
    "utf8",
  ),
);
const chain = {
  id: "test",
  public_key: keys.public_key,
  period: 1,
  genesis_time: 1_692_803_367,
  group_hash: "0".repeat(64),
};
export const CHAIN_HASH = chainHash(chain);

function signature(round) {
  const bls = bls12_381.shortSignatures;
  const point = bls.hash(
    sha256(hexToBytes(bigEndian(round, 8))),
    "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_",
  );
  return bls.Signature.toHex(bls.sign(point, hexToBytes(keys.secret_key)));
}

export async function startRelay() {
  const relay = {
    /** Whom it answers about rounds. Only a browser sends an `Origin`. */
    answers: { server: true, pages: true },
    /** It gives this many false signatures first. */
    lies: 0,
  };
  const server = createServer(({ url, headers }, response) => {
    const reply = (status, body) =>
      response.writeHead(status, { "Access-Control-Allow-Origin": "*" }).end(JSON.stringify(body));
    if (url === "/info") {
      const { id, group_hash, ...rest } = chain;
      const scheme = { schemeID: "bls-unchained-g1-rfc9380", metadata: { beaconID: id } };
      return reply(200, { ...rest, ...scheme, hash: CHAIN_HASH, groupHash: group_hash });
    }
    if (!relay.answers[headers.origin ? "pages" : "server"]) return response.destroy();
    const latest = firstRoundFrom(chain, Math.floor(Date.now() / 1000), 0);
    const round = Number(url.split("/").pop()) || latest;
    if (round > latest) return reply(425, {});
    return reply(200, { round, signature: signature(relay.lies-- > 0 ? 1 : round) });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(relay, {
    url: `http://127.0.0.1:${server.address().port}`,
    stop: () => server.close().closeAllConnections(),
  });
}
