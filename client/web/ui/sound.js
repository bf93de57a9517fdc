// A few short tones, made on the spot.

import { preferences } from "../state/storage.js";

/** Hertz, one after the other. */
const TUNES = { move: [520], start: [440, 660], end: [660, 440], offer: [740, 740], low: [880, 880, 880] };
const NOTE_SECONDS = 0.09;
/** @type {AudioContext | undefined} */
let context;

/** A browser allows sound only from a visitor's own action on. */
export function allowSound() {
  if (preferences().quiet) return;
  // Opening the device takes longer than a frame, so the click itself is drawn first.
  setTimeout(() => {
    context ??= new AudioContext();
    if (context.state !== "running") context.resume();
  }, 100);
}

/** @param {keyof TUNES} name */
export function sound(name) {
  if (context?.state !== "running" || preferences().quiet) return;
  for (const [index, frequency] of TUNES[name].entries()) {
    const at = context.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(context, { frequency, type: "triangle" });
    const fade = new GainNode(context, { gain: 0 });
    fade.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + NOTE_SECONDS);
    tone.connect(fade).connect(context.destination);
    tone.start(at);
    tone.stop(at + NOTE_SECONDS);
  }
}
