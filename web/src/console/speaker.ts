// Sound, from the first touch or key: a browser allows none before.

import type { Engine } from "../engine/client";

/** Seconds of sound kept in hand against a late frame, and the most before the surplus is dropped. */
const [LEAD, MOST_LEAD] = [0.05, 0.25];

export class Speaker {
  private context: AudioContext | undefined;
  private isMuted = false;
  /** The sample at which the next stretch begins. */
  private next = 0;

  constructor(private readonly engine: Engine) {
    for (const gesture of ["pointerdown", "pointerup", "keydown"]) addEventListener(gesture, () => this.wake(), true);
    engine.on("sound", (samples) => this.play(samples));
    engine.on("view", ({ settings }) => {
      this.isMuted = settings.isMuted;
      this.claimSession();
    });
  }

  /** An iPhone's silent switch mutes a page, unless that says that it plays. The Sound button is the switch here. */
  private claimSession(): void {
    const { audioSession } = navigator as { audioSession?: { type: string } };
    const type = this.isMuted ? "ambient" : "playback";
    if (this.context && audioSession && audioSession.type !== type) audioSession.type = type;
  }

  private wake(): void {
    if (!this.context) {
      this.context = new AudioContext();
      void this.engine.call("listen", this.context.sampleRate);
      this.claimSession();
    }
    if (this.context.state !== "running") void this.context.resume();
  }

  private play(samples: Float32Array<ArrayBuffer>): void {
    if (this.context?.state !== "running") return;
    const { currentTime, sampleRate, destination } = this.context;
    const lead = this.next / sampleRate - currentTime;
    if (lead > MOST_LEAD) return;
    if (lead <= 0) this.next = Math.round((currentTime + LEAD) * sampleRate);
    if (!this.isMuted && samples.some((sample) => sample !== 0)) {
      const buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(samples, 0);
      const source = new AudioBufferSourceNode(this.context, { buffer });
      source.connect(destination);
      source.start(this.next / sampleRate);
    }
    this.next += samples.length;
  }
}
