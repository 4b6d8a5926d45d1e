// The second tap of a double tap does nothing, whichever control is under the finger by then.
// Only that spot is covered, and only briefly, so a quick hand elsewhere is never slowed.

const COVER_MS = 400;
/** Half the side of the cover that overlays.css draws. */
const REACH = 24;

const CONTROLS = "button, a, summary, label, input, dialog, [role=button]";
/** Where tapping fast is the point. */
const REPEATS = "[data-repeats], .board, .field, textarea, select";

export function guardSecondTaps(): void {
  const { dataset, style } = document.documentElement;
  let first = { x: 0, y: 0, time: -COVER_MS };
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isSecond = false;

  const cover = (tap: MouseEvent) => {
    first = { x: tap.clientX, y: tap.clientY, time: tap.timeStamp };
    style.setProperty("--tap-x", `${tap.clientX}px`);
    style.setProperty("--tap-y", `${tap.clientY}px`);
    dataset.tapped = "";
    clearTimeout(timer);
    timer = setTimeout(() => delete dataset.tapped, COVER_MS);
  };

  // Judged as the finger lands. A busy page hears of it late, so the tap's own time counts too.
  const onPress = (press: PointerEvent) => {
    isSecond =
      ("tapped" in dataset || press.timeStamp - first.time < COVER_MS) &&
      Math.abs(press.clientX - first.x) < REACH - 1 &&
      Math.abs(press.clientY - first.y) < REACH - 1;
  };

  const onClick = (tap: MouseEvent) => {
    // A key or a script.
    if (tap.detail === 0) return;
    const target = tap.target as Element;
    if (isSecond) {
      tap.preventDefault();
      tap.stopImmediatePropagation();
    }
    // A swallowed tap does not extend the cover, or steady tapping would never get through.
    if (!isSecond && target.closest(CONTROLS) && !target.closest(REPEATS)) cover(tap);
    isSecond = false;
  };

  addEventListener("pointerdown", onPress, true);
  addEventListener("click", onClick, true);
}
