// Work that is asked for more often than it can be done.

/** It runs once at a time, and once more if it was asked for meanwhile. Each call's promise ends with the last run. */
export function coalesced(job: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let isDue = false;
  async function drain(): Promise<void> {
    try {
      while (isDue) {
        isDue = false;
        await job();
      }
    } finally {
      running = undefined;
    }
  }
  return () => {
    isDue = true;
    return (running ??= Promise.resolve().then(drain));
  };
}
