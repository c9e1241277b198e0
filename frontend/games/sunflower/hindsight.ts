import { h } from "../../lib/dom";
import { gettext, ngettext } from "../../lib/i18n";
import type { Findings, Replay, WithFields } from "../../net/api";
import { button } from "../../panels/button";
import { mistakeList, note } from "../../panels/review";
import { PACK } from "../../rules/cards";
import type { ReviewContent, Reviewer, ShowPosition } from "../reviewer";
import { words } from "./review-words";

type SunflowerFindings = WithFields<Findings, "last_winnable" | "losing_move">;

function verdict(heading: string, text: string): ReviewContent {
  return { verdict: [h("div", { class: "headline" }, h("h2", {}, heading)), h("p", {}, text)] };
}

function explain(
  findings: SunflowerFindings,
  replay: Replay,
  showPosition: ShowPosition,
): ReviewContent {
  const { score, winnable, last_winnable: last, losing_move, rescue } = findings;
  const moves = replay.moves.length;
  if (score === PACK.length) {
    return verdict(
      gettext("A win"),
      ngettext(
        "All 52 cards reached the foundations in %(count)s move.",
        "All 52 cards reached the foundations in %(count)s moves.",
        moves,
      ),
    );
  }
  if (winnable === false) {
    return verdict(
      gettext("No way to win"),
      gettext("The solver has proved that this deal cannot be won."),
    );
  }
  if (last === null) {
    return verdict(
      gettext("The solver could not decide"),
      gettext("It found neither a win nor a proof that there is none."),
    );
  }

  const caveat = note(gettext("The solver knows the hidden cards, which no player does."));
  if (losing_move) {
    const mistake = { ...losing_move, badge: gettext("Lost") };
    return {
      ...verdict(
        gettext("The move that lost it"),
        gettext("The game could be won until move %(number)s, and not after it.", {
          number: last + 1,
        }),
      ),
      details: [mistakeList(words, replay, [mistake], showPosition), caveat],
    };
  }
  const show = () => showPosition(last, rescue?.[0]);
  return {
    ...(last === moves
      ? verdict(
          gettext("It could still be won"),
          gettext("There was a way to win from the final position."),
        )
      : verdict(
          gettext("The last position known to be winnable"),
          ngettext(
            "After %(count)s move the game could still be won. The solver could not decide the next position.",
            "After %(count)s moves the game could still be won. The solver could not decide the next position.",
            last,
          ),
        )),
    details: [h("p", {}, button(gettext("Show that position"), show, { kind: "small" })), caveat],
  };
}

export const hindsight: Reviewer["hindsight"] = ({ review }, replay, showPosition) =>
  review ? explain(review as SunflowerFindings, replay, showPosition) : { verdict: [] };
