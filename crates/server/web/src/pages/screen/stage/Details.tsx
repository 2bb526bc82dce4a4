/** For the curious, once all is announced: hands, scores, the fingerprint, and the files. */

import type { VNode } from "preact";
import { hostPageOfDraw } from "../../../common/device/address";
import { HostedRanking } from "../../../common/hosting/HostedRanking";
import { hostWords } from "../../../common/hosting/page";
import { Recomputed } from "../../../common/hosting/Recomputed";
import { Assured } from "../../../common/result/Assured";
import { DownloadLink } from "../../../common/result/Ranking";
import { Placard } from "../Placard";
import type { Staged } from "../staged";

export function Details(staged: Staged): VNode {
  const { draw, view } = staged;
  return (
    <div class="details">
      <Placard draw={draw} view={view} />
      <div class="stage">
        <Recomputed {...staged}>
          {(result) => (
            <>
              <HostedRanking {...staged} result={result} />
              <Assured transcript={result.transcript} sealing={view.sealing} />
            </>
          )}
        </Recomputed>
        <div class="controls">
          <a class="button" href={hostPageOfDraw("record", draw.id)}>
            {hostWords().record}
          </a>
          <DownloadLink draw={draw.id} />
        </div>
      </div>
    </div>
  );
}
