// What lies under the thumbs: the pad, the keyboard, or on a desktop nothing until it is asked for.

import { element } from "../../dom";
import type { Engine } from "../../engine/client";
import type { View } from "../../engine/protocol";
import { iconButton } from "../icons";
import { Keyboard } from "./keyboard";
import { Pad } from "./pad";

/** Milliseconds for which the keyboard waits for a program's next question, so that it does not come and go. */
const LINGERING = 1500;

export class Deck {
  readonly element = element("div", { class: "deck" });
  readonly button = iconButton("keys", "Keys", () => this.choose(!this.hasKeyboard));
  private readonly pad: Pad;
  private readonly keyboard: Keyboard;
  private isTouched = matchMedia("(pointer: coarse)").matches;
  private hasKeyboard = false;
  /** The keyboard came by itself, and so may go by itself. */
  private isLent = false;
  private wantsTyping = false;
  private wasAtPrompt = false;
  private isPlayable = false;
  private leaving: ReturnType<typeof setTimeout> | undefined;

  constructor(engine: Engine, screen: HTMLElement) {
    this.pad = new Pad(engine);
    this.keyboard = new Keyboard(engine);
    this.element.append(this.pad.element, this.keyboard.element);
    engine.on("view", (view) => this.follow(view));
    // A laptop's screen may be touched too.
    screen.addEventListener("pointerup", ({ pointerType }) => {
      if (this.isTouched || pointerType !== "touch") return;
      this.isTouched = true;
      this.lend();
      this.show();
    });
    this.show();
  }

  private choose(hasKeyboard: boolean): void {
    this.hasKeyboard = hasKeyboard;
    this.isLent = false;
    this.show();
  }

  private lend(): void {
    if (!this.isTouched || !this.wantsTyping || this.hasKeyboard) return;
    this.choose(true);
    this.isLent = true;
  }

  private follow({ wantsTyping, mode, controls }: View): void {
    const hasAsked = wantsTyping && !this.wantsTyping;
    // A program that only asks questions has no use for the pad.
    const isPlayable = !wantsTyping && (this.wasAtPrompt || controls.source !== "usual" || controls.buttons.length > 0);
    if (wantsTyping) this.wasAtPrompt = mode === "prompt";
    this.wantsTyping = wantsTyping;
    if (hasAsked) this.lend();
    if (isPlayable === this.isPlayable) return;
    this.isPlayable = isPlayable;
    clearTimeout(this.leaving);
    if (isPlayable) this.leaving = setTimeout(() => this.isLent && this.choose(false), LINGERING);
  }

  private show(): void {
    this.button.ariaPressed = String(this.hasKeyboard);
    this.keyboard.element.hidden = !this.hasKeyboard;
    this.pad.element.hidden = this.hasKeyboard;
    this.element.hidden = !this.hasKeyboard && !this.isTouched;
  }
}
