/** A janken room whose starter, and any number of players, need no browser. */

import { randomSalt } from "../src/common/protocol/random";
import { committer } from "../src/common/protocol/terms";
import { touchWheel } from "./actions";
import { KEY } from "./venue";

export async function openRoom(venue, settings = {}) {
  const room = await venue.api("rooms", settings, KEY);
  const view = () => venue.api(`draws/${room.id}/room`);
  const act = async (body, secret = room.host_token) =>
    venue.api(`draws/${(await view()).round.id}/room`, body, secret);
  return {
    ...room,
    starter_url: `${room.join_url}#token=${room.host_token}`,
    view,
    act,
    async enter(name) {
      const pass = randomSalt();
      await act({ act: "enter", name }, pass);
      /** Gives the means to open the hand. */
      const throwHand = async (hand) => {
        const { round } = await view();
        const opening = { hand: `${hand}`, salt: randomSalt() };
        const commitment = committer(round)(name, opening);
        await venue.api(`draws/${round.id}/seats`, { name, commitment, pass });
        return () => venue.api(`draws/${round.id}/seats/${commitment}/opening`, opening);
      };
      return { pass, throwHand };
    },
    /** Locks the round, unless a phone has, and opens these hands. */
    async play(openings) {
      await act({ act: "start", without: [] });
      await Promise.all(openings.map((open) => open()));
    },
  };
}

export async function enter(page, name) {
  await page.locator("#name").fill(name);
  await page.locator(".enter [type=submit]").tap();
  await page.locator(".people .own").waitFor();
}

export async function throwAt(page, degrees) {
  await touchWheel(page, degrees);
  await page.locator(".throws .primary").tap();
}

export async function joinAndThrow(venue, room, name, degrees, options = {}) {
  const page = await venue.phone(room.join_url, options);
  await enter(page, name);
  await throwAt(page, degrees);
  await page.locator(".people .own.ready").waitFor();
  return page;
}
