import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Slot } from "../../common/device/storage";
import { randomBelow } from "../../common/protocol/random";
import { translated } from "../../common/ui/language";
import { showPage, Title } from "../../common/ui/page";
import { pointAt, turnOf } from "../../common/wheel/circle";
import { HandsChoice } from "../../common/wheel/HandsChoice";
import { ruleText } from "../../common/wheel/names";
import { Wheel } from "../../common/wheel/Wheel";
import { type Game, NEW_GAME, NEW_PLAYER, type Player, readHand, withHands } from "./game";
import { type Entrant, League } from "./League";
import { Players, playerName } from "./Players";
import "./table.css";

const words = translated({
  en: {
    title: "Play at one table",
    handOf: (name: string) => `Hand of ${name}`,
    next: "Next player",
    add: "Add a player",
    random: "Pick the rest at random",
    clear: "Clear the hands",
    secret: "Keep hands secret while picking",
    reveal: "Show the hands and the ranking",
    allPicked: "All have picked",
    picked: "This hand is picked, and hidden.",
    again: "Pick it again",
    changed: "The hands have changed.",
    undo: "Undo",
  },
  ja: {
    title: "1台で遊ぶ",
    handOf: (name: string) => `${name}の手`,
    next: "次の人へ",
    add: "プレイヤーを追加",
    random: "残りをおまかせで選ぶ",
    clear: "手を消す",
    secret: "選んでいる間は手を隠す",
    reveal: "手を公開して順位を見る",
    allPicked: "全員が選びました",
    picked: "選択済みです（手は隠してあります）。",
    again: "選び直す",
    changed: "手を変更しました。",
    undo: "元に戻す",
  },
});

const saved = new Slot<Game>("table");

function Table(): VNode {
  const [game, setGame] = useState(saved.get() ?? NEW_GAME);
  const [selected, setSelected] = useState(0);
  /** In a secret game, the wheel shows a hand only until the screen passes on. */
  const [justPicked, setJustPicked] = useState(false);
  /** As it was before a change that rewrote every hand. */
  const [before, setBefore] = useState<Game>();
  const { players, secret } = game;
  const hands = BigInt(game.hands);
  const current = Math.min(selected, players.length - 1);
  const entrants = players.flatMap((player, index): Entrant[] => {
    const hand = readHand(hands, player.hand);
    return hand === undefined
      ? []
      : [{ number: index + 1, name: playerName(players, index), hand }];
  });

  const update = (next: Game, undoesTo?: Game): void => {
    saved.set(next);
    setBefore(undoesTo);
    setGame(next);
  };
  const setPlayers = (next: Player[]): void => update({ ...game, players: next });
  const setEachHand = (hand: (player: Player, index: number) => string): void =>
    setPlayers(players.map((player, index) => ({ ...player, hand: hand(player, index) })));
  const select = (index: number): void => {
    setSelected(index);
    setJustPicked(false);
  };
  const pick = (picked: bigint): void => {
    setEachHand(({ hand }, index) => (index === current ? `${picked}` : hand));
    setJustPicked(true);
  };
  // From the hands as they were picked, so that going back to that wheel loses nothing.
  const changeHands = (next: bigint): void => {
    const from = before && entrants.length > 0 ? before : game;
    update(
      withHands(from, next),
      entrants.length > 0 && from.hands !== `${next}` ? from : undefined,
    );
  };
  const unpicked = players.flatMap(({ hand }, index) => (hand ? [] : index));
  const following = secret
    ? (unpicked.find((index) => index > current) ?? unpicked[0] ?? current)
    : (current + 1) % players.length;
  // Without its wheel, a swipe that scrolls cannot change a hand that nobody can see.
  const isSealed = secret && !justPicked && !unpicked.includes(current);
  const isComplete = isSealed && unpicked.length === 0;
  const reveal = (
    <button type="button" class="primary" onClick={() => update({ ...game, secret: false })}>
      {words().reveal}
    </button>
  );
  const label = words().handOf(playerName(players, current));
  return (
    <main class="sheet stack table">
      <Title text={words().title} />
      <HandsChoice hands={hands} onChange={changeHands} />
      {before && (
        <p class="row" role="status">
          {words().changed}
          <button type="button" onClick={() => update(before)}>
            {words().undo}
          </button>
        </p>
      )}
      <div class="picking">
        <div class="stack">
          <div class="turn">
            <h2>{isComplete ? words().allPicked : label}</h2>
            {!isComplete && (
              <button type="button" onClick={() => select(following)}>
                {words().next}
              </button>
            )}
          </div>
          {isComplete && reveal}
          {isSealed ? (
            <p class="card row">
              <bdi>{playerName(players, current)}:</bdi> {words().picked}
              <button
                type="button"
                onClick={() => setEachHand(({ hand }, index) => (index === current ? "" : hand))}
              >
                {words().again}
              </button>
            </p>
          ) : (
            <Wheel
              label={label}
              hands={hands}
              hand={
                secret && !justPicked ? undefined : readHand(hands, players[current]?.hand ?? "")
              }
              onPick={pick}
              marks={!secret && <Marks hands={hands} entrants={entrants} />}
            />
          )}
          <p class="hint">{ruleText(hands)}</p>
        </div>
        <div class="stack">
          <Players game={game} current={current} onSelect={select} onChange={setPlayers} />
          <div class="row">
            <button
              type="button"
              onClick={() => {
                setPlayers([...players, NEW_PLAYER]);
                select(players.length);
              }}
            >
              {words().add}
            </button>
            <button
              type="button"
              onClick={() => setEachHand(({ hand }) => hand || `${randomBelow(hands)}`)}
            >
              {words().random}
            </button>
            <button
              type="button"
              onClick={() =>
                update({ ...game, players: players.map((one) => ({ ...one, hand: "" })) }, game)
              }
            >
              {words().clear}
            </button>
          </div>
          <label class="row">
            <input
              type="checkbox"
              checked={secret}
              onChange={() => update({ ...game, secret: !secret })}
            />
            {words().secret}
          </label>
          {secret && !isComplete && reveal}
        </div>
      </div>
      {!secret && <League hands={hands} entrants={entrants} focus={current + 1} />}
    </main>
  );
}

/** Each player's number on the rim, side by side where they share a hand. */
function Marks({ hands, entrants }: { hands: bigint; entrants: Entrant[] }): VNode {
  const onHand = new Map<bigint, number>();
  return (
    <g class="marks">
      {entrants.map(({ number, hand }) => {
        const before = onHand.get(hand) ?? 0;
        onHand.set(hand, before + 1);
        const [x, y] = pointAt(
          turnOf(hands, hand) + Math.min(0.02, 0.08 / Number(hands)) * before,
          102,
        );
        return (
          <g key={number} transform={`translate(${x} ${y})`}>
            <circle r="7.5" />
            <text dy="0.35em">{number}</text>
          </g>
        );
      })}
    </g>
  );
}

showPage(Table);
