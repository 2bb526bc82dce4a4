import { expect, test } from "vitest";
import { hash } from "../src/common/protocol/hash";
import { ascending, points } from "../src/common/protocol/janken";
import { rankTickets } from "../src/common/protocol/tickets";

/** Straight from the protocol: order every ticket, and keep each seat's first. */
function naive(hands, roster, value, seats) {
  const seed = hash(2, "seed", [roster, value]);
  const tickets = seats.flatMap(({ tickets, opening }, seat) =>
    Array.from({ length: tickets }, (_, ticket) => ({
      seat,
      hand:
        (BigInt(opening?.hand ?? 0) + BigInt(`0x${hash(2, "spin", [seed, seat, ticket])}`)) % hands,
      lot: hash(2, "tie", [seed, seat, ticket]),
    })),
  );
  const distinct = [...new Set(tickets.map(({ hand }) => hand))];
  for (const ticket of tickets) {
    ticket.score = distinct.reduce((sum, other) => sum + points(hands, ticket.hand, other), 0n);
  }
  tickets.sort((a, b) => ascending(b.score, a.score) || ascending(a.lot, b.lot));
  const firsts = tickets.filter(
    (ticket) => tickets.find(({ seat }) => seat === ticket.seat) === ticket,
  );
  return firsts.map(({ seat, hand, score }) => ({
    place: 1 + firsts.filter((other) => other.score > score).length,
    seat,
    hand: `${hand}`,
    score: `${score}`,
  }));
}

test.each([3n, 5n, 31n, 2_000_000_000_003n, 2n ** 63n - 25n])(
  "%s hands match the ordering of every ticket",
  (hands) => {
    for (let draw = 0; draw < 40; draw++) {
      const seats = Array.from({ length: 1 + (draw % 12) }, (_, seat) => {
        const random = BigInt(`0x${hash(2, "test", [draw, seat])}`);
        const opening = random % 2n ? { hand: `${random % hands}` } : null;
        return { tickets: 1 + Number(random % 13n), opening };
      });
      const ranking = rankTickets({ hands: `${hands}` }, "roster", `${draw}`, seats);
      expect(ranking).toEqual(naive(hands, "roster", `${draw}`, seats));
    }
  },
);
