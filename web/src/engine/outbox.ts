// A worker's messages to the page.

import type { Message, News } from "./protocol";

export function send(message: Message): void {
  postMessage(message);
}

export function tell<Kind extends keyof News>(kind: Kind, news: News[Kind]): void {
  postMessage({ kind, news }, { transfer: ArrayBuffer.isView(news) ? [news.buffer] : [] });
}
