// A worker's first message is the compiled engine, and the rest are calls.

import { send, tell } from "./outbox";
import type { Call } from "./protocol";
import { initSync } from "./wasm/bindings";

type Method = (...parameters: unknown[]) => unknown;

function answer(methods: Record<string, Method>, { id, method, parameters }: Call): void {
  try {
    send({ id, result: methods[method]?.(...parameters) });
  } catch (error) {
    send({ id, error: (error as Error).message });
    // The engine's own refusals are plain errors. After any other, its memory is not to be trusted.
    if ((error as Error).name !== "Error") throw error;
  }
}

export function serve(services: () => object): void {
  onmessage = ({ data }: MessageEvent<WebAssembly.Module>) => {
    initSync({ module: data });
    const methods = services() as Record<string, Method>;
    onmessage = (call: MessageEvent<Call>) => answer(methods, call.data);
  };
  addEventListener("error", (event) => tell("crash", event.message));
}
