import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Move, Scene } from "../protocol";
import { scoreText, playWords as words, worthText } from "./play-words";

/** So that a move's value does not rest on its colour. */
const SIGNS = { good: "✓", even: "=", bad: "✗" };

function gradeOf({ worth, is_best }: Move): keyof typeof SIGNS {
  if (worth.kind === "figure") return is_best ? "good" : "bad";
  return ({ win: "good", draw: "even", loss: "bad" } as const)[worth.kind];
}

export function MoveButton({
  move,
  scene,
  showsValue,
  onPlay,
}: {
  move: Move;
  scene: Scene;
  showsValue: boolean;
  onPlay: (number: string) => void;
}): VNode {
  const grade = gradeOf(move);
  const details = [
    scene.has_opponent && move.keeps_turn && words().again,
    move.score !== null && scoreText(move.score),
    showsValue && `${SIGNS[grade]} ${worthText(move.worth, scene.of)}`,
  ].filter(Boolean);
  return (
    <button
      type="button"
      class="move"
      data-grade={showsValue ? grade : undefined}
      onClick={() => onPlay(move.number)}
    >
      {move.name !== null && <b>{move.name} </b>}
      <code>{move.to}</code> {details.length > 0 && <small>{details.join(" · ")}</small>}
    </button>
  );
}

interface Props {
  scene: Scene;
  moves: Move[];
  count: string;
  showsValues: boolean;
  onPlay: (number: string) => void;
  onPage: (from: bigint) => void;
}

export function MoveList({ scene, moves, count, showsValues, onPlay, onPage }: Props): VNode {
  const { parts } = scene;
  const played = [...new Set(moves.map(({ part }) => part))];
  return (
    <>
      {BigInt(count) > moves.length && <Pager moves={moves} count={count} onPage={onPage} />}
      <div class="move-list">
        {played.map((part) => (
          <div key={part} class="moves">
            {part !== null && parts.length > 1 && <code class="from">{parts[part]} →</code>}
            {moves
              .filter((move) => move.part === part)
              .map((move, at) => (
                <MoveButton
                  key={at}
                  move={move}
                  scene={scene}
                  showsValue={showsValues}
                  onPlay={onPlay}
                />
              ))}
          </div>
        ))}
      </div>
    </>
  );
}

function Pager({ moves, count, onPage }: Pick<Props, "moves" | "count" | "onPage">): VNode {
  // The last page may be shorter than the others.
  const pageLength = useRef(1);
  pageLength.current = Math.max(pageLength.current, moves.length);
  const from = BigInt(moves[0]?.number ?? count);
  const to = from + BigInt(moves.length);
  const goTo = (number: bigint): void =>
    onPage(number < 0n ? 0n : number < BigInt(count) ? number : BigInt(count) - 1n);
  return (
    <div class="row pager">
      <button
        type="button"
        disabled={from === 0n}
        onClick={() => goTo(from - BigInt(pageLength.current))}
      >
        {words().earlier}
      </button>
      <button type="button" disabled={to >= BigInt(count)} onClick={() => goTo(to)}>
        {words().later}
      </button>
      <input
        type="text"
        inputMode="numeric"
        aria-label={words().jump}
        placeholder={words().jump}
        onInput={({ currentTarget: { value } }) => /^\d+$/.test(value) && goTo(BigInt(value) - 1n)}
      />
      <span class="hint">{words().range(from + 1n, to, count)}</span>
    </div>
  );
}
