/** Miller-Rabin with the first twelve primes makes no mistake below 2^64. */
const WITNESSES: bigint[] = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n];

/** Whether `count` can be the number of hands: an odd prime below 2^63. */
export function isHandCount(count: bigint): boolean {
  if (count < 3n || count >= 1n << 63n || count % 2n === 0n) return false;
  return WITNESSES.includes(count) || WITNESSES.every((witness) => passes(count, witness));
}

function passes(count: bigint, witness: bigint): boolean {
  for (let exponent = (count - 1n) / 2n; ; exponent /= 2n) {
    const root = power(witness, exponent, count);
    if (root !== 1n) return root === count - 1n;
    if (exponent % 2n === 1n) return true;
  }
}

function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  if (exponent === 0n) return 1n;
  const half = power(base, exponent / 2n, modulus);
  return (half * half * (exponent % 2n === 1n ? base : 1n)) % modulus;
}
