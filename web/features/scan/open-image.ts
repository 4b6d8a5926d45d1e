// Decodes an image with the browser, and hands it to the scan page. It stays in this tab.
import messages from "#locales/scan";
import { pageLink } from "../../platform/links";
import { TabValue } from "../../platform/storage/tab";
import { notify } from "../../ui/shell/notices";

const MAX_FILE_MEGABYTES = 50;
/** SCAN_WORKING_PIXELS in the core. */
const MAX_SIDE = 1400;

/** A data URL. */
export const pendingImage = new TabValue<string>("scan-image");

export async function decodeImage(url: string): Promise<CanvasRenderingContext2D> {
  const image = new Image();
  image.src = url;
  await image.decode();
  const scale = Math.min(1, MAX_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return context;
}

/** Stores a downscaled copy as `pendingImage`. Returns false after showing why it could not. */
export async function storeImage(file: Blob): Promise<boolean> {
  const t = messages().errors;
  if (file.size > MAX_FILE_MEGABYTES * 2 ** 20) {
    notify(t.fileTooLarge({ limit: MAX_FILE_MEGABYTES }));
    return false;
  }
  const url = URL.createObjectURL(file);
  const context = await decodeImage(url).catch(() => notify(t.notAnImage));
  URL.revokeObjectURL(url);
  if (context) pendingImage.set(context.canvas.toDataURL("image/jpeg", 0.92));
  return Boolean(context);
}

export async function openScanPage(file: Blob): Promise<void> {
  if (await storeImage(file)) location.assign(pageLink("/scan"));
}
