// The board's sounds, made on the spot so that there is nothing to download.
import { settings } from "../../platform/storage/settings.section";

/** Each note is a pitch in hertz, a start and a length in seconds, and a loudness. */
type Note = readonly [pitch: number, start: number, length: number, loudness: number];

const knock = (pitch: number, start: number): Note[] => [
  [pitch, start, 0.09, 0.4],
  [pitch * 2.7, start, 0.045, 0.22],
  [pitch * 6.1, start, 0.02, 0.12],
];

const tune = (...pitches: number[]): Note[] =>
  pitches.map((pitch, index) => [pitch, 0.05 + index * 0.12, 0.5, 0.11]);

const SOUNDS = {
  move: knock(220, 0),
  capture: [...knock(300, 0), ...knock(190, 0.055)],
  crown: tune(784, 1175),
  refuse: [[150, 0, 0.16, 0.25]],
  alert: tune(659, 880),
  win: tune(523, 659, 784, 1047),
  loss: tune(392, 330, 262),
  draw: tune(440, 440),
} satisfies Record<string, readonly Note[]>;

export type Sound = keyof typeof SOUNDS;

let context: AudioContext | undefined;

export function playSound(sound: Sound): void {
  const mayPlay = navigator.userActivation?.hasBeenActive ?? true;
  if (!settings().sound || !mayPlay || typeof AudioContext === "undefined") return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => undefined);
  for (const [pitch, delay, length, loudness] of SOUNDS[sound]) {
    const start = context.currentTime + delay;
    const oscillator = context.createOscillator();
    const volume = context.createGain();
    oscillator.frequency.value = pitch;
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(loudness, start + 0.002);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    oscillator.connect(volume).connect(context.destination);
    oscillator.start(start);
    oscillator.stop(start + length);
  }
}
