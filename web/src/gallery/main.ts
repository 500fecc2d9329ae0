// The script of a gallery's index and of its programs' pages. They work as plain links without it.

import { Index } from "./index";
import { carrySearch } from "./trail";

// It runs before the page is drawn, so that the index never lays out all its cards.
document.documentElement.classList.add("scripted");
addEventListener("DOMContentLoaded", () => {
  if (document.getElementById("cards")) void new Index().open();
  else carrySearch(document, location.search);
});
