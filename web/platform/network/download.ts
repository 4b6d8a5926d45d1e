/** The longest that a download may receive nothing. A slow download may take any time. */
export const STALL_MS = 15_000;

/**
 * Like `fetch`, but the request or its body fails after STALL_MS without data. A stalled transfer
 * would otherwise occupy one of the browser's six connections to the host for good.
 */
export async function fetchUnlessStalled(url: string, options?: RequestInit): Promise<Response> {
  const controller = new AbortController();
  const withTimeout = async <T>(step: Promise<T>): Promise<T> => {
    const timer = setTimeout(() => controller.abort(), STALL_MS);
    try {
      return await step;
    } catch (error) {
      // Not an AbortError, which callers take for the user's own cancellation.
      throw controller.signal.aborted ? new Error(`${url}: stalled`) : error;
    } finally {
      clearTimeout(timer);
    }
  };
  const response = await withTimeout(fetch(url, { ...options, signal: controller.signal }));
  const reader = response.body?.getReader();
  if (!reader) return response;
  const body = new ReadableStream({
    async pull(output) {
      const chunk = await withTimeout(reader.read());
      if (chunk.done) output.close();
      else output.enqueue(chunk.value);
    },
    cancel: () => controller.abort(),
  });
  return new Response(body, response);
}

export async function download(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetchUnlessStalled(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
