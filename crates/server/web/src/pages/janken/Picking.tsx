/** The phone goes round. Nobody sees the wheel until it is their turn, nor a hand once it is thrown. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { nameList } from "../../common/game/name-list";
import { useScreen } from "../../common/game/use-screen";
import { randomBelow } from "../../common/protocol/random";
import { translated } from "../../common/ui/language";
import { ruleText } from "../../common/wheel/names";
import { Sign } from "../../common/wheel/Sign";
import { Thrower } from "../../common/wheel/Thrower";
import { type Game, throwers, withHand, yetToPick } from "./game";
import { playerName } from "./players";

const words = translated({
  en: {
    progress: (at: number, count: number) => `${at} of ${count}`,
    pass: (name: string) => `Pass the phone to ${name}`,
    take: (name: string) => `I am ${name}`,
    turn: (name: string) => `Your hand, ${name}`,
    rest: "Throw at random for all the rest",
    all: "All have thrown",
    gather: "Put the phone where everyone can see it.",
    show: "Show the hands",
  },
  ja: {
    progress: (at: number, count: number) => `${count}人中 ${at}人目`,
    pass: (name: string) => `${name}さんにスマホを渡してください`,
    take: (name: string) => `${name}です`,
    turn: (name: string) => `${name}さんの番`,
    rest: "残りの人はおまかせで出す",
    all: "全員の手がそろいました",
    gather: "みんなに見えるところにスマホを置いてください。",
    show: "勝負！",
  },
});

interface Props {
  game: Game;
  update(game: Game): void;
  onShow(): void;
}

export function Picking({ game, update, onShow }: Props): VNode {
  const hands = BigInt(game.hands);
  const left = yetToPick(game);
  const [turn] = left;
  const [holder, setHolder] = useState<number>();
  const isHeld = holder === turn || !game.secret;
  useScreen(`${turn} ${isHeld}`);
  if (turn === undefined) {
    return (
      <>
        <section class="card centred sealed">
          <Sign hand={0} />
          <h2>{words().all}</h2>
          <p class="hint">{words().gather}</p>
        </section>
        <button type="button" class="primary large" onClick={onShow}>
          {words().show}
        </button>
      </>
    );
  }
  const [name, count] = [nameList([playerName(game.players, turn)]), throwers(game).length];
  if (isHeld) {
    return (
      <>
        <h2 class="turn">{words().turn(name)}</h2>
        <Thrower key={turn} hands={hands} onThrow={(hand) => update(withHand(game, turn, hand))} />
        <p class="hint centred">{ruleText(hands)}</p>
      </>
    );
  }
  const throwRest = (): void =>
    update(left.reduce((next, index) => withHand(next, index, randomBelow(hands)), game));
  return (
    <>
      <section class="card centred sealed" aria-live="polite">
        <Sign hand={1} />
        <h2>{words().pass(name)}</h2>
        <p class="hint">{words().progress(count - left.length + 1, count)}</p>
      </section>
      <button type="button" class="primary large" onClick={() => setHolder(turn)}>
        {words().take(name)}
      </button>
      <button type="button" class="quiet aside" onClick={throwRest}>
        {words().rest}
      </button>
    </>
  );
}
