// A worker, as the page sees it. The machine runs there, so that no program can freeze the page.

import { XzReadableStream } from "xz-decompress";

import { fromBase85 } from "./base85";
import type { Call, Message, News } from "./protocol";
import type { Services } from "./services";

/** The worker's script and the wasm, each as xz in base 85. With gzip, a page would be a third larger. */
type Packed = [string, string];

declare global {
  const zxrunEngine: Packed;
  /** It has no editor, debugger or converter, which keeps an exported page small. */
  const zxrunPlayerEngine: Packed;
}

interface Caller {
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
}

let compiled: Promise<[string, WebAssembly.Module]> | undefined;

function unpack(text: string): Promise<ArrayBuffer> {
  return new Response(new XzReadableStream(new Blob([fromBase85(text)]).stream())).arrayBuffer();
}

async function compile([script, wasm]: Packed): Promise<[string, WebAssembly.Module]> {
  const address = URL.createObjectURL(new Blob([await unpack(script)], { type: "text/javascript" }));
  return [address, await WebAssembly.compile(await unpack(wasm))];
}

export class Engine {
  private readonly callers = new Map<number, Caller>();
  private readonly listeners: [keyof News, (news: never) => void][] = [];
  private lastId = 0;

  /** A page uses one engine, which is compiled once. */
  static async start(packed: Packed): Promise<Engine> {
    const [script, module] = await (compiled ??= compile(packed));
    const worker = new Worker(script);
    worker.postMessage(module);
    return new Engine(worker);
  }

  private constructor(private readonly worker: Worker) {
    worker.onmessage = ({ data }: MessageEvent<Message>) => this.receive(data);
  }

  /** Calls are answered in the order in which they are made. */
  call<Name extends keyof Services>(
    method: Name,
    ...parameters: Parameters<Services[Name]>
  ): Promise<ReturnType<Services[Name]>> {
    const call: Call = { id: ++this.lastId, method, parameters };
    this.worker.postMessage(call);
    return new Promise((resolve, reject) =>
      this.callers.set(call.id, { resolve: resolve as Caller["resolve"], reject }),
    );
  }

  on<Kind extends keyof News>(kind: Kind, listener: (news: News[Kind]) => void): void {
    this.listeners.push([kind, listener]);
  }

  private receive(message: Message): void {
    if ("kind" in message) {
      for (const [kind, listener] of this.listeners) if (kind === message.kind) listener(message.news as never);
      return;
    }
    const caller = this.callers.get(message.id);
    this.callers.delete(message.id);
    if ("error" in message) caller?.reject(new Error(message.error));
    else caller?.resolve(message.result);
  }
}
