// The sheet on which an owner counts the bag.
import { ask, Refusal } from "../state/ask.js";
import { bag, beansInUse, keepDraft, tileOf } from "../state/bag.js";
import { useBag } from "../state/held_game.js";
import { setup } from "../state/setup.js";
import { bean } from "./beans.js";
import { button, counted, el, fill, problem } from "./dom.js";
import { confirmFirst, openSheet } from "./sheet.js";

const MOST_OF_A_KIND = 99;
const { twists, in_the_box: inTheBox } = setup.beans;

const isKind = (kind, faces) => kind.faces.toSorted().join() === faces.toSorted().join();
const hasTwist = ({ kinds }, twist) => kinds.some((kind) => isKind(kind, twist.joined));
export const totalOf = ({ kinds }) => kinds.reduce((sum, { count }) => sum + count, 0);

/** A twist that is struck parts its pile as in the owner's `own` bag, or else as we would guess. */
function setTwist(draft, twist, twists, own) {
  if (hasTwist(draft, twist) === twists) return;
  const old = draft.kinds.filter(({ faces }) => twist.joined.includes(faces[0]));
  const beans = totalOf({ kinds: old });
  const known = own.kinds.find((kind) => isKind(kind, twist.rare));
  const rare = Math.min(beans, known?.count ?? twist.rare_count);
  const apart = [
    { faces: twist.usual, count: beans - rare },
    { faces: twist.rare, count: rare },
  ];
  const now = twists ? [{ faces: twist.joined, count: beans }] : apart;
  draft.kinds = draft.kinds.flatMap((kind) =>
    kind === old[0] ? now : old.includes(kind) ? [] : kind,
  );
}

/** A number that differs from what it `was` stands out, so that the owner sees how far they got. */
function counter(name, shown, value, was, most, set) {
  const field = el("input", { inputmode: "numeric", maxlength: 2, value, "aria-label": name });
  const put = (number) => {
    set((value = Math.max(0, Math.min(most, number))));
    field.value = value;
    mark();
  };
  const mark = () => field.classList.toggle("changed", value !== was);
  mark();
  field.onfocus = () => field.select();
  field.oninput = () => /^\d+$/.test(field.value) && put(Number(field.value));
  field.onblur = () => (field.value = value);
  return el(
    "div",
    { class: "counter", "data-repeats": true },
    el("span", { class: "beans", "aria-hidden": "true" }, shown),
    el(
      "span",
      { class: "number" },
      button("−", () => put(value - 1), { "aria-label": `One fewer of ${name}` }),
      field,
      button("+", () => put(value + 1), { "aria-label": `One more of ${name}` }),
    ),
  );
}

/**
 * It begins from the `given` counts, or else from a count that was left, or the bag in use.
 * `used` gets Python's answer. `about` says where given counts are from.
 */
export function openCount(used, { given = null, about = null, ofTheTable = false } = {}) {
  const own = bag.counted && !bag.counted.unused ? bag.counted.bean_set : beansInUse();
  const { kinds, blanks } = given ?? bag.draft ?? own;
  const draft = { kinds: kinds.map(({ faces, count }) => ({ faces, count })), blanks };
  // A site's games twist as the site does, whatever the owner has said.
  if (ofTheTable) for (const twist of twists) setTwist(draft, twist, hasTwist(own, twist), own);

  const overLeftCount = Boolean(given && bag.draft); // That one stays until the owner agrees.

  const total = el("p", { class: "total", role: "status" });
  const trouble = el("div");
  const rows = el("div");
  const drawTotal = () => {
    const off = totalOf(draft) - inTheBox;
    const how = off ? `${Math.abs(off)} too ${off > 0 ? "many" : "few"}` : "";
    fill(total, el("b", {}, `${totalOf(draft)} of ${inTheBox}`), ` ${how}`);
    total.classList.toggle("off", off !== 0);
  };
  const changed = () => {
    if (!overLeftCount) keepDraft(draft);
    drawTotal();
  };
  const kindRow = (kind) =>
    counter(
      kind.faces.join("/"),
      kind.faces.map((face, i) => [i > 0 && "/", bean(tileOf(face, draft))]),
      kind.count,
      own.kinds.find((each) => isKind(each, kind.faces))?.count,
      MOST_OF_A_KIND,
      (count) => {
        kind.count = count;
        changed();
      },
    );
  const drawRows = () =>
    fill(
      rows,
      draft.kinds.map(kindRow),
      counter("blanks", "Blanks", draft.blanks, own.blanks, setup.most_blanks, (count) => {
        draft.blanks = count;
        changed();
      }),
    );
  const twistRow = (twist) => {
    const choice = (twists, text) => {
      const choose = () => {
        setTwist(draft, twist, twists, own);
        changed();
        drawRows();
      };
      const checked = hasTwist(draft, twist) === twists;
      const input = el("input", { type: "radio", name: twist.question, checked, onchange: choose });
      return el("label", { class: "check" }, input, text);
    };
    return el(
      "div",
      { class: "unsure", role: "radiogroup", "aria-label": twist.question },
      el("span", {}, twist.question),
      choice(true, "Yes"),
      choice(false, "No"),
    );
  };

  const use = async () => {
    done.disabled = true;
    try {
      const answer = await ask("bag", { bean_set: draft });
      useBag(answer, ofTheTable);
      used(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      show();
      fill(trouble, problem(error.message));
      done.scrollIntoView();
    }
    done.disabled = false;
  };
  const finish = () => {
    if (!overLeftCount && !(given && bag.counted)) return checkTotal();
    const text = "What you counted before is thrown away.";
    const options = { ondecline: show };
    confirmFirst("Replace your bag?", text, "Replace it", "Look again", checkTotal, options);
  };
  const checkTotal = () => {
    if (totalOf(draft) === inTheBox) return use();
    const why =
      totalOf(draft) < inTheBox ? "That is fine if some are lost." : "Was a pile counted twice?";
    const text = `You counted ${counted(totalOf(draft), "lettered bean")}, and a full box has ${inTheBox}. ${why}`;
    confirmFirst("Use this count?", text, "Use it", "Count again", use, { ondecline: show });
  };
  const done = button("Use this bag", finish, { class: "main wide" });
  const left = !given && bag.draft && "This is your count as you left it.";
  const show = () =>
    openSheet(
      "Count your bag",
      [
        total,
        el(
          "p",
          {},
          about ??
            (left ||
              "Sort the beans into piles, and correct each number. A yellow bean has one pile, however it is turned."),
        ),
        twists.length > 0 && el("h3", {}, "Twists that the chart leaves unclear"),
        twists.map(twistRow),
        twists.length > 0 &&
          el(
            "p",
            { class: "small" },
            "A No gives that letter a pile of its own, below.",
            setup.site && " This site may have to be built again before it follows a change here.",
          ),
        el("h3", {}, "How many of each?"),
        rows,
        trouble,
        done,
      ],
      { tall: true },
    );
  drawTotal();
  drawRows();
  show();
}
