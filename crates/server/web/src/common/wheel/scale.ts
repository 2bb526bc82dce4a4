/** Hands, points and scores in degrees, with only as many decimals as it takes to tell players apart. */

import { ascending, points, scorer } from "../protocol/janken";
import { isFine } from "./circle";

/** With no more hands than degrees, a unit is one hand. */
export interface Scale {
  hands: bigint;
  decimals: number;
  /** A whole turn, in units of the last decimal. */
  turn: bigint;
}

/** In units. One hand's points add up to its score. */
export interface Scoring {
  scale: Scale;
  points(hand: bigint, other: bigint): bigint;
  score(hand: bigint): bigint;
}

/** For all the hands of one throw. It rounds the hands, and scores those, so that every sum is right. */
export function scoringOf(hands: bigint, throws: bigint[]): Scoring {
  const distinct = [...new Set(throws)].sort(ascending);
  const exact = scorer(hands, distinct);
  const [count, total] = [BigInt(distinct.length), sum(distinct)];
  const best = distinct
    .map((hand) => ({ hand, score: exact(hand) }))
    .sort((a, b) => ascending(b.score, a.score));
  // Points are differences of hands, plus a whole turn wherever the short way passes hand 0.
  const scorerIn = (scale: Scale): ((hand: bigint, score: bigint) => bigint) => {
    const scaledTotal = sum(distinct.map((hand) => scaled(scale, hand)));
    return (hand, score) =>
      count * scaled(scale, hand) -
      scaledTotal +
      ((score - (count * hand - total)) / hands) * scale.turn;
  };
  const scale = coarsestScale(hands, (tried) => {
    if (!keepsApart(distinct, (hand) => scaled(tried, hand))) return false;
    const scoreOf = scorerIn(tried);
    return best.every(({ hand, score }, at) => {
      const next = best[at + 1];
      return !next || next.score === score || scoreOf(hand, score) > scoreOf(next.hand, next.score);
    });
  });
  const scoreOf = scorerIn(scale);
  return {
    scale,
    points: (hand, other) =>
      scaled(scale, hand) -
      scaled(scale, other) +
      ((points(hands, hand, other) - (hand - other)) / hands) * scale.turn,
    score: (hand) => scoreOf(hand, exact(hand)),
  };
}

/** The coarsest that keeps the different values of each list apart. */
export function scaleFor(hands: bigint, ...lists: bigint[][]): Scale {
  const sorted = lists.map((list) => [...new Set(list)].sort(ascending));
  return coarsestScale(hands, (tried) =>
    sorted.every((list) => keepsApart(list, (value) => scaled(tried, value))),
  );
}

/** Any scale that is fine enough keeps different values apart, so the search ends. */
function coarsestScale(hands: bigint, isEnough: (scale: Scale) => boolean): Scale {
  if (!isFine(hands)) return { hands, decimals: 0, turn: hands };
  let scale = { hands, decimals: 0, turn: 360n };
  while (!isEnough(scale)) scale = { hands, decimals: scale.decimals + 1, turn: 10n * scale.turn };
  return scale;
}

/** It rounds a hand down, as the wheel did when it was picked. */
export function scaled({ hands, turn }: Scale, value: bigint): bigint {
  return (value * turn) / hands;
}

function keepsApart(sorted: bigint[], round: (value: bigint) => bigint): boolean {
  return sorted.every((value, at) => at === 0 || round(value) !== round(sorted[at - 1] as bigint));
}

function sum(values: bigint[]): bigint {
  return values.reduce((total, value) => total + value, 0n);
}
