import assert from "node:assert/strict";
import { createDecipheriv, createECDH, hkdfSync, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

/** A push service, and the browser behind it. The path is /STATUS or /STATUS/RETRY_AFTER. */
export async function startPushService() {
  const [browser, auth] = [createECDH("prime256v1"), randomBytes(16)];
  const keys = { p256dh: browser.generateKeys("base64url"), auth: auth.toString("base64url") };
  const received = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    const [salt, sender] = [body.subarray(0, 16), body.subarray(21, 86)];
    const info = Buffer.concat([Buffer.from("WebPush: info\0"), browser.getPublicKey(), sender]);
    const secret = hkdfSync("sha256", browser.computeSecret(sender), auth, info, 32);
    const part = (name, size) =>
      Buffer.from(hkdfSync("sha256", secret, salt, `Content-Encoding: ${name}\0`, size));
    const cipher = createDecipheriv("aes-128-gcm", part("aes128gcm", 16), part("nonce", 12));
    cipher.setAuthTag(body.subarray(-16));
    const text = Buffer.concat([cipher.update(body.subarray(86, -16)), cipher.final()]);
    assert.equal(text.at(-1), 2);
    received.push({ ...JSON.parse(text.subarray(0, -1)), headers: request.headers });
    const [status, retryAfter] = request.url.slice(1).split("/");
    response.writeHead(Number(status), retryAfter ? { "retry-after": retryAfter } : {}).end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { origin: `http://127.0.0.1:${server.address().port}`, keys, received };
}
