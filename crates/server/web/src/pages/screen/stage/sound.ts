/** The ceremony's sounds, synthesised so that there is nothing to download or to license. */

export type Cue = "clap" | "clappers" | "roll" | "fanfare" | "finale";

/** In semitones above C5, with when each starts. */
const FANFARE: [pitch: number, start: number][] = [
  [-5, 0],
  [0, 0.09],
  [4, 0.18],
  [7, 0.27],
  [12, 0.36],
];
const C5 = 523.25;
const SILENT = 0.0001;

let context: AudioContext | undefined;
let noise: AudioBuffer | undefined;

/** A browser keeps it suspended until someone has touched the page. */
export function audio(): AudioContext {
  context ??= new AudioContext();
  return context;
}

/** Gives the means to cut it short. */
export function play(cue: Cue, seconds = 0): () => void {
  // Queued in a suspended context, it would sound at some later click.
  if (audio().state !== "running") return () => {};
  const out = new GainNode(audio(), { gain: 0.5 });
  out.connect(new DynamicsCompressorNode(audio())).connect(audio().destination);
  const now = audio().currentTime + 0.02;
  if (cue === "clap") clap(out, now);
  else if (cue === "clappers") for (const start of [0, 0.42]) clap(out, now + start);
  else if (cue === "roll") drumRoll(out, now, seconds);
  else fanfare(out, now, cue === "finale" ? 2.8 : 1.3);
  return () => out.gain.setTargetAtTime(0, audio().currentTime, 0.02);
}

/** Hyōshigi: two blocks of hard wood, which ring at pitches that share no harmony. */
function clap(out: AudioNode, at: number): void {
  tone(fading(out, at, 0.7, 0.16), at, 1870, 0.2);
  tone(fading(out, at, 0.4, 0.1), at, 2930, 0.2);
  hiss(fading(out, at, 0.8, 0.03), at, 2400, 0.05);
}

function drumRoll(out: AudioNode, at: number, seconds: number): void {
  for (let time = 0, stroke = 0; time < seconds - 0.1; time += 0.055, stroke++) {
    const level = (0.2 + (0.6 * time) / seconds) * (stroke % 2 ? 0.8 : 1);
    hiss(fading(out, at + time, level, 0.12), at + time, 1700, 0.13);
    tone(fading(out, at + time, level / 2, 0.08), at + time, 170, 0.1);
  }
}

function fanfare(out: AudioNode, at: number, seconds: number): void {
  const drum = tone(fading(out, at, 1, 0.9), at, 120, 1);
  drum.frequency.exponentialRampToValueAtTime(50, at + 0.3);
  hiss(fading(out, at, 0.45, seconds), at, 7000, seconds);
  for (const [pitch, start] of FANFARE) {
    const note = tone(
      fading(out, at + start, 0.3, seconds),
      at + start,
      C5 * 2 ** (pitch / 12),
      seconds,
    );
    note.type = "triangle";
  }
}

function fading(out: AudioNode, at: number, level: number, seconds: number): AudioNode {
  const node = new GainNode(audio(), { gain: 0 });
  node.gain.setValueAtTime(level, at).exponentialRampToValueAtTime(SILENT, at + seconds);
  node.connect(out);
  return node;
}

function tone(out: AudioNode, at: number, frequency: number, seconds: number): OscillatorNode {
  const source = new OscillatorNode(audio(), { frequency });
  source.connect(out);
  source.start(at);
  source.stop(at + seconds);
  return source;
}

function hiss(out: AudioNode, at: number, frequency: number, seconds: number): void {
  if (!noise) {
    noise = audio().createBuffer(1, audio().sampleRate, audio().sampleRate);
    const samples = noise.getChannelData(0);
    for (let index = 0; index < samples.length; index++) samples[index] = 2 * Math.random() - 1;
  }
  const source = new AudioBufferSourceNode(audio(), { buffer: noise, loop: true });
  source
    .connect(new BiquadFilterNode(audio(), { type: "bandpass", frequency, Q: 0.6 }))
    .connect(out);
  source.start(at, Math.random());
  source.stop(at + seconds);
}
