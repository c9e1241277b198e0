/** Small, soft sounds, made on the spot. */

/** A pitch in hertz, or null for the rustle of a card; then its start and length, in seconds. */
export type Note = [pitch: number | null, start: number, length: number];

const TONE_VOLUME = 0.07;
const RUSTLE_VOLUME = 0.16;
/** A sound that the browser holds back for longer than this no longer belongs to its move. */
const TOO_LATE = 300;

let audio: AudioContext | undefined;

function tone(context: AudioContext, frequency: number): [AudioScheduledSourceNode, AudioNode] {
  const source = new OscillatorNode(context, { type: "triangle", frequency });
  return [source, source.connect(new BiquadFilterNode(context, { frequency: frequency * 3 }))];
}

function rustle(context: AudioContext, length: number): [AudioScheduledSourceNode, AudioNode] {
  const buffer = context.createBuffer(1, context.sampleRate * length, context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let n = 0; n < samples.length; n++) samples[n] = 2 * Math.random() - 1;
  const source = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: 1800 });
  return [source, source.connect(filter)];
}

function schedule(context: AudioContext, [pitch, start, length]: Note): void {
  const [source, output] = pitch ? tone(context, pitch) : rustle(context, length);
  const envelope = new GainNode(context, { gain: 0 });
  const time = context.currentTime + start;
  envelope.gain
    .setValueAtTime(0, time)
    .linearRampToValueAtTime(pitch ? TONE_VOLUME : RUSTLE_VOLUME, time + 0.008)
    .exponentialRampToValueAtTime(0.001, time + length);
  output.connect(envelope).connect(context.destination);
  source.start(time);
  source.stop(time + length);
}

/** Browsers let a page start its sound only after a press, so call this in answer to one. */
export async function sound(notes: Note[]): Promise<void> {
  const asked = performance.now();
  try {
    audio ??= new AudioContext();
    await audio.resume();
  } catch {
    return; // The device has nothing to play it on.
  }
  if (performance.now() - asked < TOO_LATE) for (const note of notes) schedule(audio, note);
}
