/** While a round is open: the throws of this device's players, one after another. */

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { isRefusal } from "../../shared/api/request";
import type { DrawView } from "../../shared/api/wire";
import { lastName, type SavedSeat, savedPlayers } from "../../shared/device/storage";
import { randomSalt } from "../../shared/protocol/random";
import { termsOf } from "../../shared/protocol/terms";
import { Schedule } from "../../shared/sealing/Waiting";
import { translated } from "../../shared/ui/language";
import { Notice } from "../../shared/ui/page";
import { errorText } from "../../shared/ui/problems";
import { isListOnly } from "../../shared/ui/rounds";
import { HandOver } from "./HandOver";
import { InvitationForm } from "./InvitationForm";
import { forgetPlayer, takeSeat, withoutSeats, withPlayer } from "./seats";
import { ThrowForm } from "./ThrowForm";
import { type Entrant, type Entrants, useEntrants } from "./use-entrants";
import { Watching } from "./Watching";

const words = translated({
  en: {
    code: "I have a code from the host",
    add: "Add someone without a phone",
    throwFor: "Throw for",
    skip: "Not now",
    replaced: "This invitation code was replaced. Ask the host for the new one.",
    dismiss: "Dismiss",
  },
  ja: {
    code: "主催者からコードをもらった",
    add: "スマホのない人を追加",
    throwFor: "手を出す：",
    skip: "あとで",
    replaced: "この招待コードは再発行されました。主催者から新しいコードを受け取ってください。",
    dismiss: "閉じる",
  },
});

interface Props {
  draw: DrawView;
  /** Changes with the news. */
  edition: unknown;
  seats: SavedSeat[];
  /** Whether someone new is about to throw. */
  adding: boolean;
  setAdding(adding: boolean): void;
  /** Storage has changed. */
  onChange(): void;
  /** The seats taken so far, which a form hides from the next player. */
  children: ComponentChildren;
}

export function Joining({
  draw,
  edition,
  seats,
  adding,
  setAdding,
  onChange,
  children,
}: Props): VNode | null {
  const [skipped, setSkipped] = useState<string[]>([]);
  const [hasCode, setHasCode] = useState(false);
  /** The pass of whoever threw last, until the phone is handed on. */
  const [thrower, setThrower] = useState<string>();
  const players = savedPlayers(draw.series).get() ?? [];
  const { admitted, refused, isAsking } = useEntrants(draw, withoutSeats(players, seats), edition);
  if (isAsking && seats.length === 0) return null;

  const terms = seats[0]?.terms ?? termsOf(draw);
  const complaints = refused.filter(({ error }) => !isRefusal(error, "not_in_round"));
  const alarms = complaints.map((complaint) => (
    <Complaint
      key={complaint.player.pass}
      {...complaint}
      series={draw.series}
      onChange={onChange}
    />
  ));
  const isAlone = seats.length === 0 && players.length === complaints.length;
  const takesNewcomers = (draw.players !== "tied" || draw.by_invitation) && !isListOnly(draw);
  const finish = (): void => {
    setAdding(false);
    onChange();
  };
  const cancel = (onClick: () => void): VNode => (
    <button type="button" onClick={onClick}>
      {words().skip}
    </button>
  );
  const form = (entrant: Entrant, wayOut: VNode | false): VNode => (
    <ThrowForm
      key={entrant.pass}
      terms={terms}
      entrant={entrant}
      wayOut={wayOut}
      onThrow={(name, hand) => {
        const player = { name, pass: entrant.pass || randomSalt(), tickets: entrant.tickets };
        if (takeSeat(terms, seats, player, hand)) {
          savedPlayers(draw.series).set(withPlayer(draw.series, player));
        }
        if (isAlone) lastName.set(name);
        setThrower(player.pass);
        finish();
      }}
    />
  );

  const next = admitted.find(({ pass }) => !skipped.includes(pass));
  if (next && !adding) {
    const skip = (): void => setSkipped([...skipped, next.pass]);
    if (thrower && thrower !== next.pass)
      return <HandOver to={next.name} onReady={() => setThrower(undefined)} />;
    return form(next, players.length > 1 && cancel(skip));
  }
  if (takesNewcomers && (adding || isAlone)) {
    const wayOut = adding && cancel(finish);
    const name = isAlone ? (lastName.get() ?? "") : "";
    if (!draw.by_invitation && !hasCode) {
      const newcomer = { name, pass: "", isNameFixed: false, tickets: 1, isListed: false };
      return (
        <>
          {alarms}
          {form(newcomer, wayOut)}
          {/* Someone who has lost their phone comes back on another. */}
          {draw.round > 1 && (
            <button type="button" class="quiet" onClick={() => setHasCode(true)}>
              {words().code}
            </button>
          )}
        </>
      );
    }
    const addCode = (pass: string): void => {
      for (const { player, error } of complaints) {
        if (isRefusal(error, "not_invited")) forgetPlayer(draw.series, player.pass);
      }
      savedPlayers(draw.series).set(withPlayer(draw.series, { name: "", pass }));
      setThrower(undefined);
      finish();
    };
    return (
      <>
        {alarms}
        <Schedule terms={terms} />
        <InvitationForm draw={draw} onCode={addCode} />
        {wayOut}
      </>
    );
  }
  return (
    <>
      {alarms}
      {seats.length === 0 && admitted.length === 0 && (
        <Watching draw={draw} phase="open" sealing={undefined} />
      )}
      {children}
      {admitted.map(({ name, pass }) => (
        <button
          key={pass}
          type="button"
          onClick={() => {
            setThrower(undefined);
            setSkipped(skipped.filter((p) => p !== pass));
          }}
        >
          {words().throwFor}&nbsp;<bdi>{name}</bdi>
        </button>
      ))}
      {takesNewcomers && (seats.length > 0 || admitted.length > 0 || draw.by_invitation) && (
        <button type="button" onClick={() => setAdding(true)}>
          {words().add}
        </button>
      )}
    </>
  );
}

type ComplaintProps = Entrants["refused"][number] & { series: string; onChange(): void };

function Complaint({ player, error, series, onChange }: ComplaintProps): VNode {
  // A player gets a name by throwing, so the code was good once.
  const wasReplaced = player.name !== "" && isRefusal(error, "not_invited");
  const dismiss = (): void => {
    forgetPlayer(series, player.pass);
    onChange();
  };
  return (
    <Notice tone="caution">
      <bdi class="player">{player.name}</bdi>
      <p role="alert">{wasReplaced ? words().replaced : errorText(error)}</p>
      <button type="button" onClick={dismiss}>
        {words().dismiss}
      </button>
    </Notice>
  );
}
