import type { VNode } from "preact";
import { grouped, translated } from "../../common/ui/language";
import { pasteList } from "../../common/ui/paste";
import { isFine } from "../../common/wheel/circle";
import { type Game, type Player, readHand, withPasted } from "./game";

const words = translated({
  en: {
    player: (number: number) => `Player ${number}`,
    name: (number: number) => `Name of player ${number}`,
    hand: (number: number) => `Hand of player ${number}, as a number`,
    remove: (number: number) => `Remove player ${number}`,
    unpicked: "Hand",
    range: (last: string) => `A hand is a whole number from 0 to ${last}.`,
  },
  ja: {
    player: (number: number) => `プレイヤー${number}`,
    name: (number: number) => `プレイヤー${number}の名前`,
    hand: (number: number) => `プレイヤー${number}の手（数字）`,
    remove: (number: number) => `プレイヤー${number}を削除`,
    unpicked: "手",
    range: (last: string) => `手は 0〜${last} の整数です。`,
  },
});

export function playerName(players: Player[], index: number): string {
  return players[index]?.name.trim() || words().player(index + 1);
}

interface Props {
  game: Game;
  current: number;
  onSelect(index: number): void;
  onChange(players: Player[]): void;
}

export function Players({ game, current, onSelect, onChange }: Props): VNode {
  const { players, secret } = game;
  const hands = BigInt(game.hands);
  return (
    <ol class={isFine(hands) && !secret ? "players long" : "players"}>
      {players.map(({ name, hand }, index) => {
        const number = index + 1;
        const isWrong = hand !== "" && readHand(hands, hand) === undefined;
        const edit = (change: Partial<Player>): void =>
          onChange(players.map((player, at) => (at === index ? { ...player, ...change } : player)));
        return (
          <li key={index} aria-current={index === current} onFocusIn={() => onSelect(index)}>
            <button
              type="button"
              class="number"
              aria-label={`${number} ${playerName(players, index)}`}
              onClick={() => onSelect(index)}
            >
              {number}
            </button>
            <input
              aria-label={words().name(number)}
              placeholder={words().player(number)}
              value={name}
              onInput={(event) => edit({ name: event.currentTarget.value })}
              onPaste={(event) =>
                pasteList(event, (text) => onChange(withPasted(players, index, text)))
              }
            />
            <input
              class="typed-hand"
              inputmode="numeric"
              aria-label={words().hand(number)}
              aria-invalid={isWrong}
              placeholder={words().unpicked}
              readOnly={secret}
              value={secret && hand ? "●●●" : hand}
              onInput={(event) => edit({ hand: event.currentTarget.value })}
            />
            <button
              type="button"
              class="quiet"
              aria-label={words().remove(number)}
              disabled={players.length === 1}
              onClick={() => onChange(players.filter((_, at) => at !== index))}
            >
              ✕
            </button>
            {isWrong && <p class="complaint">{words().range(grouped(hands - 1n))}</p>}
          </li>
        );
      })}
    </ol>
  );
}
