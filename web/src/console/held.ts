// What is held down, by fingers or by a gamepad.

export class Held<Thing> {
  private down = new Set<Thing>();

  constructor(private readonly onChange: (thing: Thing, isDown: boolean) => void) {}

  /** Tells of what has come up, and then of what has gone down. */
  set(things: Iterable<Thing>): void {
    const before = this.down;
    this.down = new Set(things);
    for (const thing of before) if (!this.down.has(thing)) this.onChange(thing, false);
    for (const thing of this.down) if (!before.has(thing)) this.onChange(thing, true);
  }
}
