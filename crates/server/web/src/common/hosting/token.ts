/** A browser's token for a series: finding one, storing it, and finding another when it is refused. */

import { getHostToken } from "../api/host";
import { isRefusal, sleep, type Token } from "../api/request";
import type { DrawView, ScreenView } from "../api/wire";
import { inFragment, keepSecret, secret } from "../device/address";
import { hostToken, remoteToken, serverKey } from "../device/storage";

const LOOK_MS = 250;
/** After a sign-out, the tab that asked for it needs a moment to store the new token. */
const LOOKS_BEFORE_TELLING = 8;

/** Why a page cannot go on: it never had a token, or the one that it had has ended. */
export type Lockout = "noToken" | "signedOut";

export class SeriesToken implements Token {
  value: string;
  private readonly refused = new Set([""]);
  private renewing: Promise<void> | undefined;
  private kept: string | undefined;

  constructor(
    private readonly draw: Pick<DrawView, "id" | "series">,
    private readonly onLockout: (why: Lockout) => void,
  ) {
    this.value = this.untriedDesk() ?? "";
  }

  async renew(refused: string): Promise<void> {
    this.refused.add(refused);
    if (!this.refused.has(this.value)) return;
    this.renewing ??= this.findAnother().finally(() => {
      this.renewing = undefined;
    });
    return this.renewing;
  }

  /** Stores a token that the server has accepted. A remote's never takes the place of a desk's. */
  keep(role: ScreenView["role"]): void {
    if (this.value === this.kept) return;
    this.kept = this.value;
    const slot = (role === "desk" ? hostToken : remoteToken)(this.draw.series);
    keepSecret(this.value, slot);
    // Where nothing can be stored, links carry the address's token on from page to page.
    if (inFragment("token")) history.replaceState(null, "", `#token=${this.value}`);
  }

  /** It waits for as long as it takes, since another tab may store a new token at any time. */
  private async findAnother(): Promise<void> {
    let found = this.untriedDesk() ?? this.untried(await this.fromKey());
    for (let looks = 0; ; looks++) {
      found ??= this.untriedDesk() ?? this.untried(remoteToken(this.draw.series).get());
      if (found) break;
      if (looks >= (this.kept ? LOOKS_BEFORE_TELLING : 0))
        this.onLockout(this.refused.size > 1 ? "signedOut" : "noToken");
      await sleep(LOOK_MS);
    }
    this.value = found;
  }

  /** The link's token comes first, whatever it is for. */
  private untriedDesk(): string | undefined {
    return this.untried(inFragment("token")) ?? this.untried(hostToken(this.draw.series).get());
  }

  private untried(token: string | undefined): string | undefined {
    return token === undefined || this.refused.has(token) ? undefined : token;
  }

  private async fromKey(): Promise<string | undefined> {
    const key = secret("key", serverKey);
    try {
      return key ? await getHostToken(key, this.draw.id) : undefined;
    } catch (error) {
      if (isRefusal(error, "wrong_key")) return undefined;
      throw error;
    }
  }
}
