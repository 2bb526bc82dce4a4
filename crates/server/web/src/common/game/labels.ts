/**
 * Where names stand round a wheel. They run down its right side and up its left, each as near its
 * hand as the others allow, and in the same order as the hands, so that no two lines cross.
 */

export interface Frame {
  /** Of the wheel. All lengths are in pixels, from its centre. */
  radius: number;
  /** Between the wheel and a name. */
  gap: number;
  /** The height of a name. */
  line: number;
  /** How far above and below the centre a name's middle may be. */
  reach: number;
}

export interface Label {
  /** The middle of its edge that faces the wheel. */
  x: number;
  y: number;
  /** An SVG path from its hand to there. */
  leader: string;
}

const LEADER_STEPS = 12;

/** `turns` ascend. There is room for `4 * reach / line` of them. */
export function labelsAt(turns: number[], frame: Frame): Label[] {
  const { radius, gap, line, reach } = frame;
  // The names hug an ellipse, which is a circle unless they need more height.
  const [across, down] = [radius + gap, Math.max(radius + gap, reach - line / 2)];
  const wanted = turns.map((turn) => {
    const y = -Math.cos(2 * Math.PI * turn) * Math.min(reach, down + line / 2);
    return turn < 0.5 ? reach + y : 3 * reach - y;
  });
  return spread(wanted, line, 4 * reach).map((position, at) => {
    const isRight = position < 2 * reach;
    const y = isRight ? position - reach : 3 * reach - position;
    const nearest = Math.max(0, Math.abs(y) - line / 2) / down;
    const x = Math.max(across * Math.sqrt(Math.max(0, 1 - nearest ** 2)), 2) * (isRight ? 1 : -1);

    const from = 2 * Math.PI * (turns[at] as number);
    const swing = Math.atan2(x / across, -y / down) - from;
    const shortSwing = Math.atan2(Math.sin(swing), Math.cos(swing));
    const stretch = Math.hypot(x / across, y / down);
    const steps = Array.from({ length: LEADER_STEPS + 1 }, (_, step) => {
      const part = step / LEADER_STEPS;
      const angle = from + shortSwing * part ** 2;
      const out = (end: number): number => radius + (end * stretch - radius) * part;
      return [out(across) * Math.sin(angle), -out(down) * Math.cos(angle)].map((n) => n.toFixed(1));
    });
    return { x, y, leader: `M${steps.join("L")}` };
  });
}

/** Moves ascending points on a loop of this `length` as little as can be, until they are `gap` apart. */
export function spread(points: number[], gap: number, length: number): number[] {
  let best = { cost: Number.POSITIVE_INFINITY, moved: points };
  // The best answer has slack somewhere, and the loop can be cut there.
  for (let cut = 0; cut < points.length; cut++) {
    const line = [...points.slice(cut), ...points.slice(0, cut).map((point) => point + length)];
    const moved = spreadOnLine(line, gap);
    const span = (moved[moved.length - 1] as number) - (moved[0] as number);
    const cost = moved.reduce((sum, point, at) => sum + (point - (line[at] as number)) ** 2, 0);
    if (span > length - gap + 1e-6 || cost >= best.cost) continue;
    const after = points.length - cut;
    best = { cost, moved: [...moved.slice(after), ...moved.slice(0, after)] };
  }
  return best.moved.map((point) => ((point % length) + length) % length);
}

/** Isotonic regression, by pooling adjacent violators. */
function spreadOnLine(points: number[], gap: number): number[] {
  const pools: { sum: number; count: number }[] = [];
  points.forEach((point, at) => {
    const pool = { sum: point - at * gap, count: 1 };
    for (let last = pools.pop(); last; last = pools.pop()) {
      if (last.sum / last.count <= pool.sum / pool.count) {
        pools.push(last);
        break;
      }
      pool.sum += last.sum;
      pool.count += last.count;
    }
    pools.push(pool);
  });
  return pools
    .flatMap(({ sum, count }) => Array<number>(count).fill(sum / count))
    .map((start, at) => start + at * gap);
}
