// Making a panel's content suit its room: by smaller type, by scrolling, or by a close-up.

const SMALLEST_TABLE = 0.75; // Of the player's type.
// Pixels to a unit of a drawing, for each pixel of the player's type. Labels are 12 to 14 units tall.
const READABLE = 0.045;
const CLOSE_UP = 0.055;
const MARGIN = 4;

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const typeSize = (part) => parseFloat(getComputedStyle(part).fontSize);
const tooWide = (part) => part.scrollWidth > part.clientWidth + 1;
const overflows = (part) => tooWide(part) || part.scrollHeight > part.clientHeight + 1;

// A wide table first takes smaller type. Beyond that it scrolls, to the column being asked about.
// It starts from the type that the last table of the same columns took, which saves laying it out twice.
function fitTable(table, sizes) {
  const [body, columns] = [table.parentElement, table.tHead.textContent];
  table.style.fontSize = sizes.get(columns) ?? "";
  if (!tooWide(body)) return;
  const size = (0.98 * typeSize(table) * body.clientWidth) / body.scrollWidth / typeSize(body);
  sizes.set(columns, (table.style.fontSize = `${Math.max(size, SMALLEST_TABLE)}em`));
  const marked = tooWide(body) && table.querySelector("th.marked");
  if (marked) body.scrollLeft = marked.getBoundingClientRect().left - table.getBoundingClientRect().left - body.clientWidth / 3;
}

// Scrolls only this panel, and only if the part being talked about is out of sight.
function bringIntoView(body) {
  const subject = body.querySelector(".focus") ?? body.querySelector(".current");
  if (!subject) return;
  const [part, view] = [subject.getBoundingClientRect(), body.getBoundingClientRect()];
  const isTable = body.querySelector("table"); // Its columns are seen to by fitTable.
  if (!isTable && (part.left < view.left || part.right > view.right + 1)) {
    body.scrollLeft += part.left - view.left - Math.max(0, view.width - part.width) / 2;
  }
  if (part.top < view.top || part.bottom > view.bottom + 1) {
    body.scrollTop += part.top - view.top - Math.max(0, view.height - part.height) / 2;
  }
}

// The sides on which a panel's content goes on out of sight.
function hiddenSides(body) {
  if (!body) return "";
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = body;
  const beyond = { left: scrollLeft, right: scrollWidth - clientWidth - scrollLeft, below: scrollHeight - clientHeight - scrollTop };
  return Object.keys(beyond).filter((side) => beyond[side] > MARGIN).join(" ");
}

// Finds the largest type, up to its own, at which nothing in this part needs scrolling.
function shrinkToFit(part) {
  const fits = () => !overflows(part) && ![...part.querySelectorAll(".tr-body, .name")].some(tooWide);
  part.style.fontSize = "";
  if (fits()) return;
  let [low, high] = [4, typeSize(part)];
  while (high - low > 0.3) {
    const middle = (low + high) / 2;
    part.style.fontSize = `${middle}px`;
    if (fits()) low = middle;
    else high = middle;
  }
  part.style.fontSize = `${low}px`;
}

// For the back row, a picture gives up the room that it keeps for what is still to come.
// If its labels would still be too small, it closes in on the part being worked on.
function framePicture(svg, mayZoom) {
  const { x, y, width, height } = svg.getBBox();
  if (!width) return;
  const whole = new DOMRect(x - MARGIN, y - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN);
  const view = (mayZoom && closeUp(svg, whole)) || whole;
  svg.setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
  svg.setAttribute("preserveAspectRatio", "xMidYMin");
  svg.style.setProperty("--w", view.width);
  svg.classList.toggle("tr-close-up", view !== whole);
  for (const side of ["left", "right", "top", "bottom"]) {
    svg.style.setProperty(`--${side}`, Math.abs(view[side] - whole[side]) > 1 ? "1em" : "0em");
  }
}

function closeUp(svg, whole) {
  const current = svg.querySelector(".current");
  const room = svg.parentElement.getBoundingClientRect();
  const scaleFor = (box) => Math.min(room.width / box.width, room.height / box.height);
  if (!current || !room.height || scaleFor(whole) >= READABLE * typeSize(svg)) return null;
  const centre = boxAround(svg, [current]);
  const subject = boxAround(svg, svg.querySelectorAll(".current, .focus"));
  const scale = Math.min(CLOSE_UP * typeSize(svg), scaleFor(subject));
  // Centred on the current part, as far as that keeps the subject in and empty space out.
  const along = (start, length) => {
    const seen = Math.min(room[length] / scale, whole[length]);
    const centred = centre[start] + (centre[length] - seen) / 2;
    const holding = clamp(centred, subject[start] + subject[length] - seen, subject[start]);
    return [clamp(holding, whole[start], whole[start] + whole[length] - seen), seen];
  };
  const [[x, width], [y, height]] = [along("x", "width"), along("y", "height")];
  return new DOMRect(x, y, width, height);
}

// In the drawing's units, with a margin for the edge of a close-up to fade in.
function boxAround(svg, parts, margin = 3 * MARGIN) {
  const toUnits = svg.getScreenCTM().inverse();
  const corners = [...parts].flatMap((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return [new DOMPoint(left, top), new DOMPoint(right, bottom)].map((corner) => corner.matrixTransform(toUnits));
  });
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return new DOMRect(x, y, Math.max(...xs) + margin - x, Math.max(...ys) + margin - y);
}
