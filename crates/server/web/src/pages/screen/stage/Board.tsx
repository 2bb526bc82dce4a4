/** The result on the projector: the winners, the teams or the ranking, and nothing but their names. */

import type { VNode } from "preact";
import { boardWords } from "../../../common/remote/prizes";
import type { Row } from "../../../common/result/rows";
import { SeatName } from "../../../common/result/SeatName";
import { standOffWords } from "../../../common/result/stand-off";
import { grouped, teamName } from "../../../common/ui/language";
import type { BeatProps } from "./Announcing";
import { type Tile, Wall } from "./Wall";

export function Board({ draw, cast, onManage }: BeatProps): VNode {
  const { board, page, pages } = cast.ceremony;
  const isRanking = board === "ranking";
  const digits = Math.max(0, ...cast.groups.flat().map(({ place }) => grouped(place).length));
  const tile = (row: Row): Tile => ({
    key: row.seat,
    isStruck: row.absent,
    onClick: () => onManage(row.person ?? 0),
    content: (
      <>
        {isRanking && !cast.standOff && (
          <span class={row.place === 1 ? "rank top" : "rank"} style={{ width: `${digits}ch` }}>
            {grouped(row.place)}
          </span>
        )}
        <SeatName of={row} />{" "}
        {draw.tie_of && row.prize && (
          <small>
            <bdi>{row.prize}</bdi>
          </small>
        )}
      </>
    ),
  });
  const heading = ([first]: Row[]): VNode | false =>
    !isRanking && <bdi>{board === "teams" ? teamName(first?.team ?? 0) : first?.prize}</bdi>;
  const groups = cast.groups.map((rows) => ({ heading: heading(rows), tiles: rows.map(tile) }));
  return (
    <div class="beat board">
      <h2>
        {isRanking && cast.standOff ? standOffWords()[cast.standOff] : boardWords()[board]}
        {pages > 1 && <small> {`${grouped(page + 1)} / ${grouped(pages)}`}</small>}
      </h2>
      <Wall key={`${board} ${page}`} kind={isRanking ? "ranked" : "groups"} groups={groups} />
    </div>
  );
}
