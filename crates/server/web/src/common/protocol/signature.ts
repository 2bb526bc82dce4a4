/** drand's scheme bls-unchained-g1-rfc9380. The curve's code is large, so load this on demand. */

import { bls12_381 } from "@noble/curves/bls12-381.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { hexToBytes } from "@noble/hashes/utils.js";
import { bigEndian, type Chain } from "./chain";

const DOMAIN = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
const bls = bls12_381.shortSignatures;

export function isSigned(chain: Chain, round: number, signature: string): boolean {
  try {
    const point = bls.Signature.fromHex(signature);
    const message = bls.hash(sha256(hexToBytes(bigEndian(round, 8))), DOMAIN);
    // A second spelling of the point would be a second value to choose from.
    const isCanonical = bls.Signature.toHex(point) === signature;
    return isCanonical && bls.verify(point, message, hexToBytes(chain.public_key));
  } catch {
    // It is no point of the group.
    return false;
  }
}
