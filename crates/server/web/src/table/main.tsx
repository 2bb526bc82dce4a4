import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Slot } from "../device/storage";
import { randomBelow } from "../protocol/random";
import { translated } from "../ui/language";
import { showPage, Title } from "../ui/page";
import { pointAt, turnOf } from "../wheel/circle";
import { HandsChoice } from "../wheel/HandsChoice";
import { ruleText } from "../wheel/names";
import { Wheel } from "../wheel/Wheel";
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
  },
});

const saved = new Slot<Game>("table");

function Table(): VNode {
  const [game, setGame] = useState(saved.get() ?? NEW_GAME);
  const [selected, setSelected] = useState(0);
  /** In a secret game, the wheel shows a hand only until the screen passes on. */
  const [justPicked, setJustPicked] = useState(false);
  const { players, secret } = game;
  const hands = BigInt(game.hands);
  const current = Math.min(selected, players.length - 1);
  const entrants = players.flatMap((player, index): Entrant[] => {
    const hand = readHand(hands, player.hand);
    return hand === undefined
      ? []
      : [{ number: index + 1, name: playerName(players, index), hand }];
  });

  const update = (next: Game): void => {
    saved.set(next);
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
  const label = words().handOf(playerName(players, current));
  return (
    <main class="sheet stack table">
      <Title text={words().title} />
      <HandsChoice hands={hands} onChange={(next) => update(withHands(game, next))} />
      <div class="picking">
        <div class="stack">
          <div class="turn">
            <h2>{label}</h2>
            <button type="button" onClick={() => select((current + 1) % players.length)}>
              {words().next}
            </button>
          </div>
          <Wheel
            label={label}
            hands={hands}
            hand={secret && !justPicked ? undefined : readHand(hands, players[current]?.hand ?? "")}
            onPick={pick}
            marks={!secret && <Marks hands={hands} entrants={entrants} />}
          />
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
            <button type="button" onClick={() => setEachHand(() => "")}>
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
          {secret && (
            <button
              type="button"
              class="primary"
              onClick={() => update({ ...game, secret: false })}
            >
              {words().reveal}
            </button>
          )}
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
