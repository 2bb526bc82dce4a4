import type { VNode } from "preact";
import { drawInAddress, pageOfDraw } from "../../common/device/address";
import { OpenRoom } from "../../common/entrance/OpenRoom";
import { translated } from "../../common/ui/language";
import { Alarm, showPage, Title } from "../../common/ui/page";
import { explainRefusals, type RefusalWords } from "../../common/ui/problems";
import { RoomChant } from "./Outcome";
import { Table } from "./Table";
import { useRoom } from "./use-room";
import "../../common/game/table.css";
import "./room.css";

const title = translated({ en: "Janken", ja: "じゃんけん" });

const refusals = translated<RefusalWords>({
  en: {
    no_such_draw: "This room is gone, or the link is cut short. Open a new one.",
    already_locked: "The game began before that arrived. You are in the next one.",
    draw_full: "This room is full: it holds 100.",
    not_in_round: "You are not in this throw.",
    wrong_token: "Only the one who opened the room can do that.",
    room_used_up: "This room has had as many games as it can hold. Open a new one.",
  },
  ja: {
    no_such_draw: "この部屋はもうないか、リンクが途中で切れています。新しい部屋を開いてください。",
    already_locked: "届く前に勝負が始まりました。次の勝負から参加できます。",
    draw_full: "この部屋は満員です（100人まで）。",
    not_in_round: "この勝負には入っていません。",
    wrong_token: "これは、部屋を開いた人だけができます。",
    room_used_up: "この部屋でできる勝負の回数を使い切りました。新しい部屋を開いてください。",
  },
});

function Page({ id }: { id: string }): VNode | null {
  const { room, error } = useRoom(id);
  if (room) {
    return (
      <>
        <Table room={room} />
        <RoomChant room={room} />
      </>
    );
  }
  return error ? (
    <main class="sheet stack table">
      <Title text={title()} />
      <Alarm error={error} />
      <OpenRoom />
    </main>
  ) : null;
}

const id = drawInAddress();
explainRefusals(refusals);
// The logo leads back here: a player who taps it must not lose sight of the room.
if (id) showPage(() => <Page id={id} />, { home: pageOfDraw("room", id) + location.hash });
else location.replace("./");
