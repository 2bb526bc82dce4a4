/** Who plays, and for what. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { nameList } from "../../common/game/name-list";
import { StakesChoice } from "../../common/game/Stakes";
import { grouped, translated } from "../../common/ui/language";
import { pasteList } from "../../common/ui/paste";
import { type Game, started } from "./game";
import { NEW_PLAYER, type Player, playerName, readHand, unnamed, withPasted } from "./players";

const words = translated({
  en: {
    players: "Who plays",
    name: (number: number) => `Name of player ${number}`,
    hand: (number: number) => `Hand of player ${number}, as a number`,
    remove: (number: number) => `Remove player ${number}`,
    removed: (name: string) => `${name} was removed.`,
    undo: "Undo",
    unpicked: "Hand",
    range: (last: string) => `A hand is a whole number from 0 to ${last}.`,
    add: "Add a player",
    secret: "Keep hands secret",
    open: "Type each hand as a number, or leave it empty to pick it on the wheel.",
    clear: "Clear the tally",
    start: "Start",
  },
  ja: {
    players: "参加する人",
    name: (number: number) => `プレイヤー${number}の名前`,
    hand: (number: number) => `プレイヤー${number}の手（数字）`,
    remove: (number: number) => `プレイヤー${number}を外す`,
    removed: (name: string) => `${name}を外しました。`,
    undo: "元に戻す",
    unpicked: "手",
    range: (last: string) => `手は 0〜${last} の整数です。`,
    add: "人を増やす",
    secret: "手を伏せて遊ぶ",
    open: "手を数字で入力できます。空欄の人は、あとで輪から選びます。",
    clear: "通算成績を消す",
    start: "はじめる",
  },
});

export function SetUp({ game, update }: { game: Game; update(game: Game): void }): VNode {
  const { players, secret, decides } = game;
  const hands = BigInt(game.hands);
  /** The players as they were before a removal. */
  const [removal, setRemoval] = useState<{ name: string; before: Player[] }>();
  const setPlayers = (next: Player[]): void => {
    setRemoval(undefined);
    update({ ...game, players: next });
  };
  const isWrong = ({ hand }: Player): boolean =>
    !secret && hand.trim() !== "" && readHand(hands, hand) === undefined;
  const row = (player: Player, index: number): VNode => {
    const number = index + 1;
    const edit = (change: Partial<Player>): void =>
      setPlayers(players.map((one, at) => (at === index ? { ...one, ...change } : one)));
    const remove = (): void => {
      setPlayers(players.filter((_, at) => at !== index));
      setRemoval({ name: playerName(players, index), before: players });
    };
    return (
      <li key={index}>
        <input
          aria-label={words().name(number)}
          placeholder={unnamed()(number)}
          value={player.name}
          onInput={(event) => edit({ name: event.currentTarget.value })}
          onPaste={(event) =>
            pasteList(event, (text) => setPlayers(withPasted(players, index, text)))
          }
        />
        <button
          type="button"
          class="quiet"
          aria-label={words().remove(number)}
          disabled={players.length <= 2}
          onClick={remove}
        >
          ✕
        </button>
        {!secret && (
          <input
            class="typed-hand"
            inputmode="numeric"
            aria-label={words().hand(number)}
            aria-invalid={isWrong(player)}
            placeholder={words().unpicked}
            value={player.hand}
            onInput={(event) => edit({ hand: event.currentTarget.value })}
          />
        )}
        {isWrong(player) && <p class="complaint">{words().range(grouped(hands - 1n))}</p>}
      </li>
    );
  };
  return (
    <>
      <fieldset>
        <legend class="label">{words().players}</legend>
        <ol class="players">{players.map(row)}</ol>
      </fieldset>
      <div class="row">
        <button type="button" onClick={() => setPlayers([...players, NEW_PLAYER])}>
          {words().add}
        </button>
        {players.some(({ wins, losses }) => wins || losses) && (
          <button
            type="button"
            onClick={() =>
              update({
                ...game,
                count: 0,
                players: players.map(({ name, hand }) => ({ name, hand })),
              })
            }
          >
            {words().clear}
          </button>
        )}
      </div>
      <StakesChoice
        {...{ decides, hands }}
        onChange={(change) =>
          update({ ...game, decides: change.decides ?? decides, hands: `${change.hands ?? hands}` })
        }
      />
      <div>
        <label class="row tick">
          <input
            type="checkbox"
            checked={secret}
            onChange={() => update({ ...game, secret: !secret })}
          />
          {words().secret}
        </label>
        {!secret && <p class="hint">{words().open}</p>}
      </div>
      <div class="onward">
        {removal && (
          <p class="row undo" role="status">
            {words().removed(nameList([removal.name]))}
            <button type="button" onClick={() => setPlayers(removal.before)}>
              {words().undo}
            </button>
          </p>
        )}
        <button
          type="button"
          class="primary large"
          disabled={players.length < 2 || players.some(isWrong)}
          onClick={() => update(started(game))}
        >
          {words().start}
        </button>
      </div>
    </>
  );
}
